import { expect, it } from "vitest";
import { fixture, lines, scratchStore } from "../../test/scratch-store.ts";

it("takes what a test printed for part of that test, though it is another report", async () => {
  const output = fixture("pytest-nested");
  const { capture } = await scratchStore().store.ingest({ command: "pytest", output, exitCode: 1 });
  expect(capture.failures).toEqual(["test_outer", "test_quiet", "test_prints"].map((name) => `test_outer.py::${name}`));
});

it("gives the place of each failure that it shows, however many kinds there are", async () => {
  const message = (n) => `AssertionError: assert 'got ${n}' == 'want ${n}'`;
  const block = (n) =>
    `${"_".repeat(36)} test_${n} ${"_".repeat(36)}\n${"        x = 1\n".repeat(12)}E       ${message(n)}\nt.py:${n}: AssertionError`;
  const listed = lines(38, (n) => `FAILED t.py::test_${n} - ${message(n)}`);
  const output = `=== FAILURES ===\n${lines(38, block)}=== short test summary info ===\n${listed}=== 38 failed in 0.1s ===\n`;
  const { text } = await scratchStore().store.ingest({ command: "pytest", output, exitCode: 1 });
  const shown = [...text.matchAll(/FAILED t\.py::test_(\d+)/g)].map((match) => match[1]);
  expect(shown.length).toBeGreaterThan(12);
  for (const n of shown) expect(text).toContain(`t.py:${n}: AssertionError`);
});
