import fc from "fast-check";
import { expect, it } from "vitest";
import { fixture, lines, scratchStore } from "../../test/scratch-store.ts";

function reader() {
  const { store } = scratchStore();
  let runs = 0;
  return async (first, second, exitCode = 1) => {
    const request = { command: `./check ${runs++}`, context: "one" };
    await store.ingest({ ...request, output: first, exitCode: 1 });
    return store.ingest({ ...request, output: second, exitCode });
  };
}

it("shows any change to a failure's value", async () => {
  const rerun = reader();
  const two = (n) => String(n % 60).padStart(2, "0");
  const value = fc.constantFrom(
    ...[
      (n) => `${n} seconds`,
      (n) => `${n}ms`,
      (n) => `(${n}.5s)`,
      (n) => `0x${(0xabcdef00 + n).toString(16)}`,
      (n) => `pid ${n}`,
    ],
    ...[
      (n) => `2026-03-01T10:${two(n)}:00Z`,
      (n) => `10:00:${two(n)}`,
      (n) => `localhost:${3000 + n}`,
      (n) => `'/tmp/out${n}'`,
    ],
  );
  const report = fc.constantFrom(
    (text) => ` FAIL  a.test.ts > waits\nAssertionError: expected ${text} to be '90 minutes'\n`,
    (text) => `=== FAILURES ===\n____ test_a ____\nE   assert ${text}\nFAILED t.py::test_a\n1 failed in 0.1s\n`,
    (text) => `--- FAIL: TestA (0.00s)\n    a_test.go:9: got ${text}\n`,
    (text) => `not ok 1 - waits\n  ---\n  actual: ${text}\n  ...\n`,
    (text) => `mismatch\n${text}\n`,
  );
  const holds = fc.asyncProperty(
    value,
    report,
    fc.nat(28),
    fc.integer({ min: 1, max: 30 }),
    async (make, wrap, n, step) => {
      const { text } = await rerun(lines(400) + wrap(make(n)), lines(400) + wrap(make(n + step)));
      expect(text).toContain(make(n + step));
      expect(text).not.toContain("Unchanged");
    },
  );
  await fc.assert(holds, { seed: 15, numRuns: 120 });
});

it.each([
  ["vitest", /\d+ms|\d\d:\d\d:\d\d/g, "77ms"],
  ["mocha", /\(\d+ms\)/g, "(77ms)"],
  ["bun", /\[[\d.]+ms\]/g, "[77.00ms]"],
  ["playwright", /\([\d.]+m?s\)/g, "(77ms)"],
  ["rspec", /[\d.]+ seconds/g, "7.7 seconds"],
  ["node-tap", /(?<=duration_ms:? )[\d.]+/g, "77.7"],
  ["pytest", /(?<=at 0x)\w{4}|(?<=in )[\d.]+(?=s)/g, "7777"],
  ["go-test", /[\d.]{4,}s|(?<=goroutine )\d+/g, (found) => found.replace(/\d/, "7")],
])("ignores the noise of %s, and repeats the message", async (name, noise, other) => {
  const log = lines(400) + fixture(name).replace(/\x1b\[[\d;]*m/g, "");
  expect(log.replace(noise, other)).not.toBe(log);
  expect((await reader()(log, log.replace(noise, other))).text).toMatch(
    /Unchanged since \w+\.\nStill failing \(\d\): .+\n(?!More)./,
  );
});

it("shows debug prints that changed their order, but not passing tests that did", async () => {
  const rerun = reader();
  const log = (...rows) => `${lines(400)}${rows.join("\n")}\nerror: the lock was lost\n`;
  const { text } = await rerun(log("opened", "locked", "closed"), log("opened", "closed", "locked"));
  expect(text).toMatch(/1 in another order[\s\S]*402: closed\n403: locked/);
  expect((await rerun(log(" ✓ a", " ✓ b"), log(" ✓ b", " ✓ a"))).text).toContain("Unchanged since");
});

it("does not take one test for another whose name differs in a time", async () => {
  const first = `${lines(400)}not ok 1 - retries after 5s\nok 2 - retries after 10s\n`;
  const second = `${lines(400)}ok 1 - retries after 5s # SKIP\nok 2 - retries after 10s\n`;
  expect((await reader()(first, second, 0)).change).toMatchObject({ fixed: [], notRun: ["retries after 5s"] });
});

it("says what a linter no longer reports", async () => {
  const second = fixture("eslint")
    .replace("'missing' is not defined", "'other' is not defined")
    .replace(/.*eqeqeq\n/, "");
  const { text } = await reader()(fixture("eslint"), second);
  expect(text).toMatch(/No longer reported \(2\): .*'missing' is not defined.*f01\.js: Expected '==='/);
});

it("says what was fixed when the output has become short", async () => {
  const answer = await reader()(`${lines(400)}not ok 1 - adds\n`, "ok 1 - adds\n", 0);
  expect(answer).toMatchObject({ form: "whole", notes: ["Fixed (1): adds"] });
});
