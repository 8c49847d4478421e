import { git, scratchDir, writeFiles } from "@x/test-fixtures";
import { describe, expect, it } from "vitest";
import { lines, scratchStore, size } from "../../test/scratch-store.ts";
import { openCaptures, renderRecap } from "../index.ts";

function pytest({ failing = [], passing = [], skipped = 0, extra = "", seconds = 1 }) {
  const blocks = failing.map(
    (name) =>
      `____ ${name} ____\n${lines(5, (n) => `  source ${n} of ${name}`)}E   AssertionError: ${name} at 0x7f00${seconds}0000 in /tmp/run${seconds}/x\n`,
  );
  const summary = failing.map((name) => `FAILED t.py::${name} - AssertionError\n`);
  const totals = `${failing.length} failed, ${passing.length} passed, ${skipped} skipped in ${seconds}.0s\n`;
  return `${lines(400)}${extra}${lines(400)}=== FAILURES ===\n${blocks.join("")}=== short test summary info ===\n${summary.join("")}${totals}`;
}

function reader(store, context = "one") {
  return (output, request = {}) => store.ingest({ command: "pytest", output, exitCode: 1, context, ...request });
}

describe("a rerun", () => {
  it("costs at most 400 bytes when only timings, addresses and temp paths differ, and still names what fails", async () => {
    const see = reader(scratchStore().store);
    await see(pytest({ failing: ["test_a", "test_b"] }));
    const { text } = await see(pytest({ failing: ["test_a", "test_b"], seconds: 7 }));
    expect(size(text)).toBeLessThanOrEqual(400);
    expect(text).toMatch(/^FAIL[\s\S]*Unchanged since[\s\S]*test_a, test_b/);
  });

  it("names the cause of an unchanged failure that no recogniser knows", async () => {
    const see = reader(scratchStore().store);
    const output = `${lines(900)}fatal: the index is locked\n${lines(20)}`;
    await see(output);
    expect((await see(output)).text).toContain("Still failing: fatal: the index is locked");
  });

  it("reports fixed, new and unchanged failures, and details only the new", async () => {
    const see = reader(scratchStore().store);
    await see(pytest({ failing: ["test_a", "test_b"], passing: ["test_c"] }));
    const { text, change } = await see(pytest({ failing: ["test_b", "test_c"], passing: ["test_a"] }));
    expect(change).toMatchObject({
      fixed: ["t.py::test_a"],
      new: ["t.py::test_c"],
      unchanged: ["t.py::test_b"],
      notRun: [],
    });
    expect(text).toContain("AssertionError: test_c");
    expect(text).not.toContain("source 3 of test_b");
  });

  it("never calls a test fixed that did not run", async () => {
    const see = reader(scratchStore().store);
    await see(pytest({ failing: ["test_a", "test_b"] }));
    expect((await see(pytest({ failing: ["test_b"], skipped: 1 }))).change).toMatchObject({
      fixed: [],
      notRun: ["t.py::test_a"],
    });
    expect((await see(`${lines(900)}Segmentation fault\n`)).change).toMatchObject({
      fixed: [],
      notRun: ["t.py::test_b"],
    });
  });

  it("always shows a changed line, however dull", async () => {
    const see = reader(scratchStore().store);
    const noise = lines(40_000);
    await see(noise + pytest({ failing: ["test_a"] }) + noise);
    expect((await see(noise + pytest({ failing: ["test_a"], extra: "x is 3\n" }) + noise)).text).toContain(
      "40401: x is 3",
    );
  });

  it("is in full for another reader, for no reader, when asked, and after a cut", async () => {
    const { store } = scratchStore();
    const output = pytest({ failing: ["test_a"] });
    await reader(store)(output);
    for (const request of [{ context: "two" }, { context: undefined }, { context: undefined }, { full: true }]) {
      expect((await reader(store)(output, request)).text).toContain("AssertionError: test_a");
    }
    store.resetReader("one");
    expect((await reader(store)(output)).text).toContain("AssertionError: test_a");
  });
});

describe("an earlier fix", () => {
  const failure = (root) => `Error: Cannot find module '${root}/generated/schema.js'\n`;
  const run = (store, output, exitCode) => store.ingest({ command: "./build.sh", output, exitCode });

  it("comes back in another worktree, naming only the files that changed between the two runs", async () => {
    const { store, cwd, home } = scratchStore({}, { "a.txt": "1", "b.txt": "1" });
    writeFiles(cwd, { "b.txt": "dirty all along" });
    await run(store, failure(cwd), 1);
    writeFiles(cwd, { "a.txt": "2" });
    git(cwd, "commit", "-am", "Both");
    expect((await run(store, "", 0)).newFix).toMatchObject({ files: ["a.txt"], flaky: false, times: 1 });

    const other = scratchDir();
    git(cwd, "worktree", "add", "--detach", other);
    const there = openCaptures({ cwd: other, home, lessonFor: () => "Generate the schema first. ".repeat(30) });
    const { text } = await run(there, lines(900) + failure(other), 1);
    const hint = /^Seen before.*/m.exec(text)[0];
    expect(hint).toContain("passed after changes to a.txt. Lesson: Generate the schema first.");
    expect(size(hint)).toBeLessThanOrEqual(300);
  });

  it("notes a pass with no change as flaky", async () => {
    const { store, cwd } = scratchStore();
    await run(store, failure(cwd), 1);
    await run(store, "", 0);
    expect((await run(store, failure(cwd), 1)).notes.join()).toContain("may be flaky");
  });

  it("never matches failures that share only an exit status", async () => {
    const { store, cwd } = scratchStore();
    for (const output of ["Error: command failed with exit code 1\n", "error: the disk quota is exceeded\nexit 1\n"]) {
      await run(store, output, 1);
      writeFiles(cwd, { "a.txt": output });
      await run(store, "", 0);
    }
    expect((await run(store, "Error: command failed with exit code 1\n", 1)).earlierFix).toBeUndefined();
    expect((await run(store, "error: the port is taken already\nexit 1\n", 1)).earlierFix).toBeUndefined();
  });
});

describe("a pass that predates an edit", () => {
  it("is marked out of date in the recap and in its anchor, until the edit is undone", async () => {
    const { store, cwd, home } = scratchStore({}, { "a.txt": "1" });
    const { id } = await store.ingest({ command: "npm test", output: "ok\n", exitCode: 0 });
    const anchor = await store.anchor(id);
    const check = () => openCaptures({ cwd, home }).checkAnchor(anchor);
    expect(renderRecap(await store.recap(), new Date())).not.toContain("out of date");
    writeFiles(cwd, { "a.txt": "2" });
    expect(renderRecap(await store.recap(), new Date())).toContain("out of date: predates the latest edit (a.txt)");
    await store.prune({ quotaBytes: 0 });
    expect((await check()).freshness).toBe("changed");
    writeFiles(cwd, { "a.txt": "1" });
    expect((await check()).freshness).toBe("fresh");
  });
});

it("takes unittest's verbose lines as proof that a test ran, through subtests, docstrings and its own output", async () => {
  const see = reader(scratchStore().store);
  const failed = (name) => `${"=".repeat(70)}\nFAIL: ${name}\n${"-".repeat(70)}\nAssertionError: False is not true\n\n`;
  const names = ["test_cases (t.T.test_cases) (n=1)", "test_put_off (t.T.test_put_off)", "test_told (t.T.test_told)"];
  await see(`${names.map(failed).join("")}Ran 3 tests in 0.001s\n\nFAILED (failures=3)\n`);
  const later = `test_cases (t.T.test_cases) ... ok
test_put_off (t.T.test_put_off) ... skipped 'later'
test_told (t.T.test_told)
Has a docstring ... noise
ok

Ran 3 tests in 0.000s

OK (skipped=1)
`;
  const { change } = await see(later, { exitCode: 0 });
  expect(change).toMatchObject({ fixed: ["t.T::test_cases (n=1)", "t.T::test_told"], notRun: ["t.T::test_put_off"] });
});

it("does not call a test fixed when its failure has only moved into its subtests, or out of them", async () => {
  const see = reader(scratchStore().store);
  const failed = (name) =>
    `${"=".repeat(70)}\nFAIL: ${name}\n${"-".repeat(70)}\nAssertionError: no\n\nRan 1 test in 0.001s\n\nFAILED (failures=1)\n`;
  await see(failed("test_a (t.T.test_a)"));
  const gone = { fixed: [], cleared: [], notRun: [] };
  expect((await see(failed("test_a (t.T.test_a) (n=1)"))).change).toMatchObject({
    ...gone,
    new: ["t.T::test_a (n=1)"],
  });
  expect((await see(failed("test_a (t.T.test_a)"))).change).toMatchObject({ ...gone, new: ["t.T::test_a"] });
});
