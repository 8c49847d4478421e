import { execSync, spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { posix, setUp, shell } from "../../../test/setup.ts";

/** Ways to write FILE, which lies in DIR. */
const WRITES = [
  ...[
    "echo x > FILE",
    "echo x >> FILE",
    "cat <<'E' > FILE\nx\nE\n:",
    "ls | tee -a FILE",
    "ls &> FILE",
    "{ ls; } > FILE",
    "touch FILE",
  ],
  ...[
    "sed -i s/a/b/ FILE",
    "sed -i.bak -e s/a/b/ FILE",
    "perl -pi -e s/a/b/ FILE",
    "awk -i inplace 1 FILE",
    "sort -o FILE /dev/null",
  ],
  ...[
    "cp /etc/hosts FILE",
    "cp -t DIR /etc/hosts",
    "mv /tmp/x DIR/",
    "install -m 644 /etc/hosts FILE",
    "ln -sf /etc/hosts FILE",
  ],
  ...[
    "curl -sSo FILE http://127.0.0.1/x",
    "wget -O FILE http://127.0.0.1/x",
    "dd if=/dev/zero of=FILE",
    "rsync -a /etc/hosts DIR",
  ],
  ...[
    "rm FILE",
    "rm -rf DIR",
    "rm -r DIR/..",
    "mv DIR /tmp/old",
    "truncate -s 0 FILE",
    "chmod +x FILE",
    "tar -xf /tmp/a.tar -C DIR",
  ],
  ...[
    "find DIR -name '*.ts' -delete",
    "find DIR/.. -type f -exec sed -i s/a/b/ {} +",
    "echo FILE | xargs rm",
    "rm DIR/*",
  ],
  ...[
    "git rm FILE",
    "git mv FILE b.ts",
    "git checkout HEAD~1 -- FILE",
    "git restore --source=v1 DIR",
    "patch FILE /tmp/p",
    "prettier --write FILE",
  ],
  ...["f=FILE; rm $f", "for g in FILE; do touch $g; done", "echo x > DIR/$name.ts"],
  ...[
    "gcc a.c -o FILE",
    "esbuild a.ts --outfile=FILE",
    "black DIR",
    "ruby -pi -e 1 FILE",
    "corepack pnpm exec touch FILE",
  ],
];
const quoted = (line) => `'${line.replaceAll("'", "'\\''")}'`;
const NESTINGS = [
  (line) => `ls && ${line}`,
  (line) => `${line} || true`,
  (line) => `( ${line} )`,
  (line) => `if true; then ${line}; fi`,
  (line) => `echo "$( ${line} )"`,
  (line) => `sh -c ${quoted(line)}`,
  (line) => `env A=1 timeout 5 bash -c ${quoted(line)}`,
  (line) => `eval ${quoted(line)}`,
  (line) => `while true; do ${line}; done`,
  (line) => `nohup sudo sh -c ${quoted(line)}`,
];

it.runIf(posix)(
  "stops a write to a forbidden path however it is spelled or nested, and no write beside it",
  async () => {
    const { harness, workspace } = setUp({ "one/specs/a.ts": "1\n", "two/free/a.ts": "1\n", "src/b.ts": "1\n" });
    const memory = await harness.libraries.memory();
    memory.add({ claim: "Leave the specs alone.", enforces: { forbids: { writes: ["one/specs"] } } });
    for (const dir of ["one/specs", "two/free"]) symlinkSync(dir, join(workspace.cwd, `to-${dir.slice(4)}`));
    const spellings = [
      (dir) => ["", dir],
      (dir) => ["", `./src/../${dir}`],
      (dir) => ["", `${workspace.cwd}/${dir}`],
      (dir) => ["", `"$PWD"/${dir}`],
      (dir) => ["", `"${dir.slice(0, 5)}"${dir.slice(5)}`],
      (dir) => ["", `${dir.slice(0, 4)}/${dir.slice(4)}`],
      (dir) => ["cd src && ", `../${dir}`],
      (dir) => [`cd ${dir.slice(0, 3)}; `, dir.slice(4)],
      (dir) => ["", `to-${dir.slice(4)}/.`],
    ];
    const talk = harness.conversation({ id: "c", capabilities: { asksBeforeDestroying: true } });
    const parts = [
      fc.constantFrom(...WRITES),
      fc.constantFrom(...spellings),
      fc.array(fc.constantFrom(...NESTINGS), { maxLength: 3 }),
    ];
    const property = fc.asyncProperty(...parts, async (template, spell, nestings) => {
      // Through a link, `..` leads somewhere else than the words suggest.
      fc.pre(!template.includes("DIR/..") || spell !== spellings.at(-1));
      for (const [dir, isForbidden] of [
        ["one/specs", true],
        ["two/free", false],
      ]) {
        const [lead, spelled] = spell(dir);
        const write = lead + template.replaceAll("FILE", "DIR/a.ts").replaceAll("DIR", () => spelled);
        const line = nestings.reduce((inner, nest) => nest(inner), write);
        const [{ reason = "" } = {}] = await talk.beforeTool(shell(line));
        expect(reason.includes("Leave the specs alone"), line).toBe(isForbidden);
      }
    });
    await fc.assert(property, { seed: 23, numRuns: 1200 });
  },
);

it.runIf(posix)("looks into patches and archives, and at what git would clean", async () => {
  const { harness, workspace } = setUp({ "specs/a.ts": "1\n", "src/b.ts": "1\n", ".gitignore": "*.log\n" });
  const run = (line) => execSync(line, { cwd: workspace.cwd, stdio: "pipe" });
  const git = "git -c user.name=a -c user.email=a@example.org";
  run(`git init -q && git add -A && ${git} commit -qm start --allow-empty && mkdir in`);
  for (const [name, file] of Object.entries({ bad: "specs/a.ts", fine: "src/b.ts" })) {
    run(`echo 2 > ${file} && git diff > in/${name}.diff && git diff --no-prefix > in/${name}.p0 && git checkout -q .`);
    run(`git mv ${file} moved.ts && git diff --cached > in/${name}.move && git reset -q --hard`);
    run(`git archive -o in/${name}.tgz HEAD ${file} && git archive --prefix=v1/ -o in/${name}.tar HEAD ${file}`);
    run(`git archive -o in/${name}.zip HEAD ${file}`);
  }
  const memory = await harness.libraries.memory();
  memory.add({ claim: "Leave the specs alone.", enforces: { forbids: { writes: ["specs"] } } });
  const talk = harness.conversation({ id: "c", capabilities: { asksBeforeDestroying: true } });
  const stops = async (line) => {
    const [{ reason = "" } = {}] = await talk.beforeTool(shell(line));
    return reason.includes("Leave the specs alone");
  };
  for (const line of [
    "git apply in/NAME.diff",
    "git apply --3way < in/NAME.diff",
    "git apply in/NAME.move",
    "git am in/NAME.diff",
    "patch -p1 < in/NAME.diff",
    "cd in && patch -d .. -p0 -i in/NAME.p0",
    "tar xzf in/NAME.tgz",
    "cd in && tar -x -C .. --strip-components=1 < NAME.tar",
    ...(spawnSync("unzip", ["-v"]).error ? [] : ["unzip -o in/NAME.zip"]),
  ]) {
    expect([await stops(line.replace("NAME", "bad")), await stops(line.replace("NAME", "fine"))], line).toEqual([
      true,
      false,
    ]);
  }
  for (const line of [
    "git apply --stat in/bad.diff",
    "tar xf in/bad.tar",
    "unzip in/bad.zip -d out",
    "git clean -fdx",
  ]) {
    expect(await stops(line), line).toBe(false);
  }
  run("touch specs/run.log");
  expect([await stops("git clean -fd"), await stops("git clean -fX")]).toEqual([false, true]);
  run("mkdir specs/new && touch specs/new/c.ts");
  const lines = ["git clean -f", "git clean -fd src", "git clean -nd", "git clean -df", "git -C specs clean -f new"];
  for (const [at, line] of lines.entries()) expect(await stops(line), line).toBe(at >= 3);
});

/** Which of these lines a rule stops, in a repository that has these files committed. */
async function stoppedBy(claim, lines, files = { "a.txt": "1\n" }) {
  const { harness, workspace } = setUp(files);
  const commit = "git -c user.name=a -c user.email=a@example.org commit -qm start --allow-empty";
  execSync(`git init -q && git add -A && ${commit}`, { cwd: workspace.cwd });
  workspace.write({ "db/002.sql": "not yet committed\n" });
  const { id } = (await harness.libraries.memory()).add({ claim }).record;
  const talk = harness.conversation({ id: "c", capabilities: { asksBeforeDestroying: true } });
  const stopped = [];
  for (const line of lines) {
    const [{ reason = "" } = {}] = await talk.beforeTool(shell(line));
    if (reason.includes(id.slice(0, 8))) stopped.push(line);
  }
  return stopped;
}

it.runIf(posix).each([
  ["Always use `uv run pytest`, never bare `pytest`.", ["pytest -q", "uv run pytest; pytest"], ["uv run -q pytest a"]],
  ["Use python3, not python.", ["python a.py"], ["python3 a.py", "/usr/bin/python3 a.py"]],
  ["Use `docker compose`, not `docker-compose`.", ["docker-compose up"], ["docker compose up"]],
  ["Use `bun run test`, not `bun test`.", ["bun test"], ["bun run test"]],
  ["Don't run `python` directly, use `uv run python`.", ["python a.py"], ["sh -c 'uv run python a.py'"]],
])("%j does not stop what it asks for", async (claim, breaking, keeping) => {
  expect(await stoppedBy(claim, [...breaking, ...keeping])).toEqual(breaking);
});

it.runIf(posix)("lets the agent write and rework a new file where only existing ones are protected", async () => {
  const breaking = ["echo x >> db/001.sql", "rm -r db", "sed -i s/a/b/ db/*.sql", "mv db/001.sql db/003.sql"];
  const keeping = ["echo x > db/003.sql", "sed -i s/a/b/ db/002.sql", "rm db/002.sql", "cp db/001.sql db/003.sql"];
  const files = { "db/001.sql": "1\n" };
  expect(await stoppedBy("Never edit existing migrations in db/.", [...breaking, ...keeping], files)).toEqual(breaking);
});

it.runIf(posix)("lets a search through once it leaves the forbidden files out", async () => {
  const breaking = ["rg x", "rg x -t yaml", "rg x -g '*.{ts,yml}'", "git grep -n x", "git grep -e x -- '*.yml'"];
  const keeping = [
    "rg x -t ts",
    "rg x -g '*.{ts,py}'",
    "grep -r x --exclude-dir={secrets,.git} .",
    "git grep -n x -- ':!secrets'",
    "git grep x -- . ':(exclude)secrets/*'",
  ];
  const files = { "secrets/prod.yml": "x\n", "src/a.ts": "x\n" };
  expect(await stoppedBy("Never read secrets/.", [...breaking, ...keeping], files)).toEqual(breaking);
});

it.runIf(posix)("stops a search that only seems to leave the forbidden files out", async () => {
  const lines = [
    "grep -r x --exclude-dir='{secrets,.git}' .",
    "git grep x -- . ':!docs/secrets'",
    "git grep -n x HEAD",
    "git grep -n x main --",
  ];
  expect(await stoppedBy("Never read secrets/.", lines, { "secrets/prod.yml": "x\n" })).toEqual(lines);
});

it.runIf(posix)("follows a list of files from git to the command that edits them", async () => {
  const breaking = [
    "git ls-files | xargs sed -i s/x/y/",
    "sed -i s/x/y/ $(git ls-files '*.ts')",
    "sed -i s/x/y/ $(git grep -l x)",
  ];
  const keeping = ["git ls-files src | xargs sed -i s/x/y/", "sed -i s/x/y/ $(git ls-files '*.py')"];
  const files = { "gen/a.ts": "x\n", "src/a.py": "x\n" };
  expect(await stoppedBy("Never edit gen/.", [...breaking, ...keeping], files)).toEqual(breaking);
});
