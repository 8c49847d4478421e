import { memoryLogStorage } from "@x/core";
import { expect, test } from "vitest";
import { openMemory, renderInboxItem, renderRecord } from "../index.ts";
import { compileCommand, toCommand } from "./commands.ts";

test.each([
  [
    "git push main",
    [
      "git push origin main",
      "git push",
      "git push -u origin HEAD",
      "git -C x push up +a:refs/heads/main",
      "git push --all",
    ],
    [
      "git push origin feature/main-menu",
      "git push origin main:topic",
      "git stash push main",
      "git push --tags",
      "git push -n",
    ],
  ],
  ["git push --force", ["git push -fu origin a", "git push origin +a"], ["git push --force-with-lease", "git push"]],
  ["git add .", ["git add .", "git add -v ./", "git add -A"], ["git add .gitignore", "git add -A a", "git add ./a.ts"]],
  ["git commit on main", ["git commit -m x"], ["git log"]],
  ["git commit on dev", [], ["git commit -m dev"]],
  ["git commit --no-verify", ["git commit -nm x"], ["git commit -m --no-verify"]],
  [
    "npm install",
    ["npm i a", "/usr/bin/npm --prefix web install"],
    ["pnpm install", "npm help install", "npm run install-hooks"],
  ],
  ["npm run build", ["npm run build", "npm run-script build"], ["npm run build:docs"]],
  ["rm -rf", ["rm -fr a", "rm -r -f a", "rm -R --force a"], ["rm -r a"]],
  ["prisma reset", ["pnpm prisma reset", "prisma@5 reset"], ["pnpm add prisma reset"]],
  ["./deploy.sh", ["bash deploy.sh prod"], ["cat deploy.sh"]],
  ["docker compose down -v", ["docker-compose down --volumes"], ["docker compose down"]],
  ["any:install", ["pnpm add -D a", "uv pip install a"], ["npm install", "pip install -r a.txt", "pip install -e ."]],
  ["any:tests", ["mvn clean test", "./gradlew :app:test", "yarn jest", "cargo +beta test"], ["cargo test --no-run"]],
  [
    "any:tests",
    ["./gradlew check", "mvn package", "mvn verify -DskipTests=false", "go -C api test"],
    ["mvn verify -DskipTests", "mvn install -Dmaven.test.skip=true", "gradle build -x test", "playwright test --list"],
  ],
  ["git stash", ["git stash", "git stash pop"], ["git stash list", "git stash show -p"]],
  ["git tag", ["git tag v1", "git tag -d v1"], ["git tag", "git tag -l v*"]],
  ["git remote -v", ["git remote -v"], ["git remote"]],
  ["--no-verify", ["git push --no-verify"], ["grep -r -- --no-verify ."]],
  ["go test -tags integration", ["go test -tags=integration ./..."], ["go test ./..."]],
  [
    "any:tests",
    ["npm test", "pnpm run test:unit", "pytest -q", "node --test", "go test ./...", "./run-tests.sh"],
    ["cat test", "test -f a", "npm run build:test", "pytest --help", "node test.js"],
  ],
])("the command %j", (pattern, matching, others) => {
  const fits = (line) => compileCommand(pattern)(toCommand({ words: line.split(" "), branch: "main" }));
  expect([...matching, ...others].filter(fits)).toEqual(matching);
});

test("what a record enforces follows its words until someone states it, and is shown", async () => {
  const memory = openMemory();
  const { id } = memory.add({ claim: "Never edit gen/." }).record;
  expect((await memory.revise(id, { claim: "Never edit out/." })).enforces).toEqual({
    forbids: { writes: ["**/out"] },
  });
  await memory.revise(id, { enforces: { forbids: { writes: ["./web/out"] } } });
  await memory.revise(id, { claim: "Never edit the output." });
  memory.noteUse("stopped", [id]);
  expect(renderRecord(await memory.show(id))).toMatch(
    /enforces: forbids writing `web\/out`\n {2}used: 1 stop, last on/,
  );
  await memory.revise(id, { enforces: {} });
  expect(memory.rules()).toEqual([]);
});

test("a record that was stored with words alone gets its data when it is loaded", () => {
  const content = {
    claim: "Never push to main.",
    kind: "instruction",
    tags: [],
    topic: "general",
    scope: { level: "project" },
    confidence: 1,
    evidence: [],
    anchors: [],
    exceptions: [],
    reviewAt: "2099-01-01",
  };
  const event = {
    v: 1,
    id: "e",
    at: "2027-01-01T00:00:00Z",
    parents: [],
    type: "created",
    record: "m1",
    by: "person",
    status: "active",
    content,
  };
  const project = memoryLogStorage();
  project.append(Buffer.from(`\n${JSON.stringify(event)}\n`));
  expect(openMemory({ storage: { project } }).get("m1").enforces).toEqual({ forbids: { commands: ["git push main"] } });
});

test("a model's data stops nothing until a person has seen it", async () => {
  const memory = openMemory({ review: "auto" });
  const { id } = memory.add({ claim: "Never wipe the data.", when: { commands: ["make wipe"] } }).record;
  memory.propose({ claim: "Never wipe the data.", when: { commands: ["git"] } });
  const enforces = { forbids: { commands: ["make reset"] } };
  expect(memory.propose({ claim: "Indent with tabs.", enforces }).outcome).toBe("waiting");
  const correction = memory.propose({ claim: "No wiping.", sameAs: id, enforces }).record;
  expect(memory.rules().map(({ record }) => record.enforces)).toEqual([{ forbids: { commands: ["make wipe"] } }]);
  const { items } = await memory.inbox();
  expect(renderInboxItem(items.find((item) => item.id === correction.id))).toContain("forbids running `make reset`");
  await memory.approve([correction.id]);
  expect(memory.get(id)).toMatchObject({ claim: "Never wipe the data.", enforces });
});

test("half a rule, and an unknown kind of command, are refused by name", () => {
  const add = (before) => () => openMemory().add({ claim: "Be careful.", enforces: { before } });
  expect(add({ commands: ["git push"] })).toThrow(/check or ask/);
  expect(add({ commands: ["git push"], checks: ["any:tset"] })).toThrow(/any:tset is no kind/);
});
