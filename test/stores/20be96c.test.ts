// A home that the second release wrote while it worked in `repo`, with its backup and its export.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@x/core";
import { createHarness } from "@x/harness";
import { git, readTree, scratchDir, scratchProject, scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect, onTestFinished, test } from "vitest";
import { readStore } from "./read-store.mjs";

const FROZEN = join(import.meta.dirname, "fixtures/20be96c");
const answers = JSON.parse(readFileSync(join(FROZEN, "answers.json"), "utf8"));
const clock = () => new Date("2027-01-01T12:00:00Z");
const claimsOf = (records) => records.map(({ claim }) => claim).sort();
const active = claimsOf(answers.records.filter(({ status }) => status === "active"));

function open(cwd, home) {
  const harness = createHarness({ cwd, home, clock });
  onTestFinished(() => harness.close());
  return harness;
}

function openFrozen() {
  const cwd = scratchRepo(readTree(join(FROZEN, "repo")));
  writeFiles(cwd, { ".git/waymark-id": "frozen-shop\n" });
  git(cwd, "branch", "feature/tax");
  git(cwd, "config", "branch.feature/tax.waymark", "frozen-shop.ed9r56rp");
  const home = scratchDir();
  cpSync(join(FROZEN, "home"), home, { recursive: true });
  return open(cwd, home);
}

test("every field that the release read from its store is still read", async () => {
  const harness = openFrozen();
  expect(await readStore(harness)).toMatchObject(answers);
  expect(await loadConfig(harness.workspace)).toEqual({ config: { run: { budget: 2048 } }, problems: [] });
});

test("its rules still stop what they stopped", async () => {
  const conversation = openFrozen().conversation({ id: "next" });
  const calls = [
    { id: "1", kind: "shell", command: "npm install left-pad" },
    { id: "2", kind: "write", paths: ["gen/api.ts"] },
  ];
  for (const call of calls)
    expect(await conversation.beforeTool(call)).toContainEqual(expect.objectContaining({ type: "block" }));
});

test("its branch record follows the branch through a rename", async () => {
  const { workspace, libraries } = openFrozen();
  git(workspace.root, "branch", "--move", "feature/tax", "taxes");
  git(workspace.root, "checkout", "--quiet", "taxes");
  const memory = await libraries.memory();
  expect(claimsOf(memory.list().items)).toContain("Tax rates are stubbed until the import lands.");
});

test("what it purged stays out, and its own transcript is still read", async () => {
  const harness = openFrozen();
  const memory = await harness.libraries.memory();
  expect(memory.propose({ claim: "A remark that was erased." })).toMatchObject({ reasons: ["it was purged"] });
  const sessions = await harness.libraries.sessions();
  const { items } = await sessions.search("linter", { everywhere: true });
  expect(JSON.stringify(items)).toContain("before publishing");
});

test("its export imports", async () => {
  const memory = await open(scratchRepo(), scratchDir()).libraries.memory();
  memory.import(await memory.planImport({ paths: [join(FROZEN, "export.jsonl")] }));
  const imported = claimsOf(memory.list({ status: ["candidate"], anyBranch: true }).items);
  expect(imported).toEqual(expect.arrayContaining(["Prices are integer cents.", "Never run `npm install`."]));
});

test("its backup restores", () => {
  const { waymark, json } = scratchProject();
  expect(waymark(["restore", "--yes", join(FROZEN, "backup.gz")]).status).toBe(0);
  const restored = json(["memory", "list", "--all", "--any-branch", "--status", "active", "--status", "stale"]);
  expect(claimsOf(restored.items)).toEqual(active);
});
