import { scratchProject } from "@x/test-fixtures";
import { expect, test } from "vitest";

const script = (code) => ["--", process.execPath, "-e", code];
const LOG = "for (let n = 1; n <= 2000; n++) console.log('step', n, n === 900 ? 'cache is cold' : 'done')";

test("digest shows other lines of the same capture, without running it again", () => {
  const { json } = scratchProject();
  const first = json(["run", ...script(LOG)]);
  const again = json(["out", "digest", first.id, "--interest", "step 1234 "]);
  expect(first.text).not.toContain("step 1234 ");
  expect(again).toMatchObject({ id: first.id, text: expect.stringContaining("step 1234 done") });
  expect(json(["out", "list"]).items).toHaveLength(1);
});

test("diff gives the lines that only one run has", () => {
  const { json, waymark } = scratchProject();
  const before = json(["run", ...script("console.log('same\\nred')")]);
  const after = json(["run", ...script("console.log('same\\ngreen')")]);
  expect(json(["out", "diff", before.id, after.id])).toMatchObject({ added: 1, removed: 1 });
  const { stdout } = waymark(["out", "diff", before.id, after.id]);
  expect(stdout).toMatch(/^-.*red$/m);
  expect(stdout).toMatch(/^\+.*green$/m);
});

test("history finds a run by its intent, and recap has a check's last result", () => {
  const { json } = scratchProject();
  const failed = json(["run", "--check", "--intent", "verify the invoices", ...script("process.exit(3)")]);
  json(["run", "--intent", "warm up", ...script("")]);
  expect(json(["out", "history", "invoices"]).items).toMatchObject([{ id: failed.id, exitCode: 3 }]);
  expect(JSON.stringify(json(["out", "recap"]).checks)).toContain(failed.id);
});

test("watch waits for a job's line, and cancel ends the job and keeps its output", () => {
  const { json, waymark } = scratchProject();
  const { id } = json(["run", "--background", ...script("console.log('listening'); setTimeout(() => {}, 50_000)")]);
  expect(json(["out", "watch", id, "--until", "listening"])).toMatchObject({ verdict: "running" });
  expect(json(["out", "cancel", id])).toMatchObject({ id, state: "cancelled" });
  expect(waymark(["out", "raw", id]).stdout).toBe("listening\n");
});

test("prune leaves recent captures, unless told to take everything", () => {
  const { json } = scratchProject();
  json(["run", ...script("console.log(1)")]);
  expect(json(["out", "prune", "--yes"])).toMatchObject({ removed: 0, kept: 1 });
  expect(json(["out", "prune", "--everything", "--yes"])).toMatchObject({ removed: 1, kept: 0 });
  expect(json(["out", "list"]).items).toEqual([]);
});
