import { appendFileSync, cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readBackup } from "@x/core/internal";
import { git, scratchDir, scratchProject } from "@x/test-fixtures";
import { expect, test } from "vitest";

const CLAIM = "Invoices are in cents.";
const claimsIn = (project, cwd) => project.json(["memory", "list"], { cwd }).items.map(({ claim }) => claim);

test("memory, the notebook and a handoff follow a plain folder through git init and a rename", () => {
  const project = scratchProject();
  const parent = scratchDir({ "shop/a.txt": "" });
  const [cwd, moved] = [join(parent, "shop"), join(parent, "store")];
  project.waymark(["memory", "add", CLAIM, "--yes"], { cwd });
  project.waymark(["note", "write", "plan"], { cwd, input: "Stream the export." });
  git(cwd, "init");
  project.waymark(["run", "--", process.execPath, "-e", "process.exit(3)"], { cwd });
  project.waymark(["handoff", "--brief", "Finish the exporter."], { cwd });
  renameSync(cwd, moved);
  expect(claimsIn(project, moved)).toEqual([CLAIM]);
  expect(project.waymark(["note", "read", "plan"], { cwd: moved }).stdout).toContain("Stream the export.");
  expect(project.waymark(["out", "recap"], { cwd: moved }).stdout).toContain("process.exit(3)");
  const resumed = project.waymark(["resume"], { cwd: moved }).stdout;
  expect([resumed.includes("Finish the exporter."), resumed.includes("another worktree")]).toEqual([true, false]);
});

test("doctor names a copy and stranded state, and its commands fix both", () => {
  const project = scratchProject();
  project.waymark(["memory", "add", CLAIM, "--yes"]);
  const cwd = scratchDir();
  cpSync(project.dir, cwd, { recursive: true });
  const first = project.waymark(["memory", "context"], { cwd });
  expect([first.stdout.includes(CLAIM), first.stderr]).toEqual([
    false,
    expect.stringMatching(/a copy of.*state share/),
  ]);
  expect(project.waymark(["doctor"], { cwd }).stdout).toContain("waymark state split");
  expect(project.waymark(["state", "split", "--empty", "--yes"], { cwd }).status).toBe(0);
  expect([claimsIn(project, cwd), claimsIn(project)]).toEqual([[], [CLAIM]]);

  rmSync(join(project.dir, ".git"), { recursive: true });
  git(project.dir, "init");
  const [, id] = /waymark state adopt ([\w-]+)/.exec(project.waymark(["doctor"]).stdout);
  project.waymark(["state", "adopt", id, "--yes"]);
  expect([claimsIn(project), project.json(["state", "list"]).items]).toEqual([[CLAIM], []]);
});

test("a backup carries global memory on request", () => {
  const [from, to] = [scratchProject(), scratchProject()];
  const file = join(scratchDir(), "backup.gz");
  from.waymark(["memory", "add", CLAIM, "--scope", "global", "--yes"]);
  from.waymark(["backup", file, "--global"]);
  expect(to.waymark(["restore", file, "--yes"]).stdout).toContain("global memory's events.jsonl");
  expect(claimsIn(to)).toEqual([CLAIM]);
});

test("the worktree's own pages and its handoff are there after a restore in a clone", () => {
  const [from, to] = [scratchProject(), scratchProject()];
  const file = join(scratchDir(), "backup.gz");
  from.waymark(["note", "write", "findings"], { input: "The cache key omits the locale." });
  from.waymark(["handoff", "--brief", "Add the locale."]);
  from.waymark(["backup", file]);
  to.waymark(["restore", file, "--yes"]);
  expect(to.waymark(["note", "read", "findings"]).stdout).toContain("omits the locale");
  expect(to.waymark(["resume"]).stdout).toMatch(/^(?!.*another worktree).*Add the locale/s);
});

test("a torn line is told once, is left out of a backup, and is set aside by a prune", () => {
  const project = scratchProject();
  project.waymark(["memory", "add", CLAIM, "--yes"]);
  const log = join(project.json(["memory", "stats"]).dir, "events.jsonl");
  const torn = '{"v":1,"id":"abc123","at":"2027-01-01T0';
  appendFileSync(log, `\n${torn}`);
  const told = [1, 2].map(() => project.waymark(["memory", "list"]).stderr);
  expect(told).toEqual([expect.stringContaining("not valid JSON"), ""]);
  const { files } = readBackup(project.json(["backup"]).output);
  expect(files.filter(({ content }) => content.includes("abc123"))).toEqual([]);
  expect(project.json(["memory", "prune"]).damagedLines).toBe(1);
  expect([readFileSync(log, "utf8").includes(torn), readFileSync(`${log}.damaged`, "utf8")]).toEqual([
    false,
    `${torn}\n`,
  ]);
  expect(claimsIn(project)).toEqual([CLAIM]);
});

test("a decision can be anchored again", () => {
  const project = scratchProject({ "net.ts": "export const retry = () => 1;\n" });
  const flags = "--context Retries --choice Once --choice Thrice --decision 2 --maker agent --anchor net.ts::retry";
  const { id } = project.json(["dec", "add", ...flags.split(" ")]);
  writeFileSync(join(project.dir, "net.ts"), "export const retry = () => 3;\n");
  expect(project.waymark(["dec", "show", id]).stdout).toContain("waymark dec anchor");
  expect(project.json(["dec", "anchor", id]).freshness).toBe("fresh");
});

test("check is run with --check", () => {
  const check = (script) => scratchProject().waymark(["check", "--", process.execPath, "-e", script]);
  expect(check("console.log('a\\nb')").stdout).toMatch(/^PASS[^\n]*\n$/);
  expect(check("console.log('it broke'); process.exit(3)")).toMatchObject({
    status: 3,
    stdout: expect.stringContaining("it broke"),
  });
});
