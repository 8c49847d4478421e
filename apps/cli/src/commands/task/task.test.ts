import { execFile } from "node:child_process";
import { BIN, git, scratchProject, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";

test("work handed off in one agent's shell resumes in another's", () => {
  const { dir, waymark, json } = scratchProject({ "a.txt": "1" });
  const pi = { WAYMARK_TASK: "pi-1" };
  const codex = { CODEX_SESSION_ID: "codex-1" };
  waymark(["note", "write", "plan"], { env: pi, input: "add the locale\n" });
  writeFiles(dir, { "a.txt": "2" });
  expect(waymark(["handoff", "--brief", "See [[gone]]"], { env: pi })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has: plan"),
  });
  expect(json(["handoff", "--brief", "Follow [[plan]]", "--task", "pi-1"])).toMatchObject({
    branch: "main",
    changedFiles: ["a.txt"],
  });
  expect(json(["note", "list"], { env: codex })).toMatchObject({ items: [], omitted: 0 });
  expect(waymark(["resume"], { env: codex }).stdout).toMatch(/Follow \[\[plan\]\].*Restored 1 page/s);
  expect(waymark(["note", "read", "plan"], { env: codex }).stdout).toBe("add the locale\n");
  expect(git(dir, "status", "--short")).toBe(" M a.txt\n");
});

test("resume lists several candidates, and says when there is none", () => {
  const { waymark } = scratchProject();
  expect(waymark(["resume"])).toMatchObject({ status: 1, stderr: expect.stringContaining("no handoff") });
  for (const task of ["one", "two"]) waymark(["handoff", "--brief", `About ${task}`, "--task", task]);
  expect(waymark(["resume"]).stdout).toMatch(/About two\n.*About one\nChoose one/);
});

test("keeps every line of appends that are made at once", async () => {
  const { dir, env, waymark } = scratchProject();
  const append = (line) =>
    new Promise((done) =>
      execFile(process.execPath, [BIN, "note", "write", "log", "--append"], { cwd: dir, env }, done).stdin.end(line),
    );
  const lines = Array.from({ length: 10 }, (_, n) => `line ${n}`);
  expect(await Promise.all(lines.map(append))).toEqual(lines.map(() => null));
  expect(waymark(["note", "read", "log"]).stdout.trim().split("\n").sort()).toEqual(lines);
});
