import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fixture, lines, posix, scratchStore } from "../../test/scratch-store.ts";
import { purposeOf } from "./purpose.ts";

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

describe("a hidden status", () => {
  it.each([
    "sh ci.sh 2>&1 | tee log",
    "bin/test || true",
    'o=$(pytest); echo "$o"',
    "docker compose exec web pytest; echo done",
    "./frobnicate | cat",
    "./frobnicate; npm test",
    "git diff --exit-code; npm test",
    "cp a b; echo done",
    "sh -c 'timeout -s KILL 60 npm test | tail -5'",
    "env -u CI setsid sh -c 'npm test | tail -2000'",
    "some-launcher --in box bash -c 'make; true'",
  ])("is unknown whatever the program is called, and its cause is shown: %s", async (command) => {
    const output = lines(1800, (n) => `${n === 901 ? "not ok" : "ok"} ${n}`);
    const { verdict, text } = await scratchStore().store.ingest({ command, output, exitCode: 0 });
    expect(verdict).toBe("unknown");
    expect(text).toContain("not ok 901");
  });

  it.each([
    "cd a; export CI=1; make -j$(nproc)",
    "set -euo pipefail; npm ci; npm test | tee log",
    "set -o pipefail && npm test | tail",
    "make | tail; exit ${PIPESTATUS[0]}",
    "make; code=$?; echo done; exit $code",
    "for d in a b; do make -C $d || exit 1; done",
    "make || { echo broke; exit 2; }; echo fine",
    'o=$(pytest) && echo "$o"',
    "cat list | sort | ./check",
    "d=$(mktemp -d); echo $d; node --test a.test.js",
    "rm -rf out; [ -d tmp ] || mkdir tmp; . .venv/bin/activate; python --version; pytest",
    "cd $(git rev-parse --show-toplevel); trap 'rm -f x' EXIT; ./frobnicate",
  ])("is not seen where every status survives: %s", async (command) => {
    expect((await purposeOf(command, false)).hidden).toBeUndefined();
  });

  it("needs no note on whole output that is not a check's", async () => {
    const answer = await scratchStore().store.ingest({ command: "git log | head", output: "commit 1\n", exitCode: 0 });
    expect(answer).toMatchObject({ verdict: "unknown", form: "whole", notes: [] });
  });

  it.runIf(posix)("never gives PASS to a generated line in which a program really failed", async () => {
    const cwd = scratchDir({ "bad.sh": "echo x >> failed; exit 3\n" });
    const one = [
      ...[
        "( # )",
        "{ #; }",
        "! { #; }",
        "v=$( # )",
        'echo "$( # )"',
        "export v=$( # )",
        "cat <( # )",
        "{ #; } > /dev/null",
      ],
      ...[
        "{ #; } | cat",
        "echo | { #; }",
        "{ #; } & wait",
        "for i in 1 2; do #; done",
        "f() { #; }; f",
        "case a in a) #;; esac",
      ],
      ...[
        "set -e; #",
        "set +e; #",
        "set -o pipefail; #",
        "#; exit $?",
        "#; r=$?; true; exit $r",
        "#; exit 0",
        "# || exit 1",
      ],
      ...[
        "# || exit",
        "# || exit 0",
        "# || { true; exit 1; }",
        "# | cat; exit ${PIPESTATUS[0]}",
        "while #; do break; done",
      ],
    ];
    const two = ["#; #", "# && #", "# || #", "# | #", "if #; then #; fi", "if #; then #; else exit 1; fi"];
    const launchers = [
      "bash -c #",
      "bash -ec #",
      "bash -o pipefail -c #",
      "env A=1 sh -c #",
      "eval #",
      "find . -maxdepth 0 -exec sh -c # \\;",
    ];
    const fill = (form, parts) => form.replace(/#/g, () => parts.shift());
    const { line } = fc.letrec((tie) => ({
      line: fc.oneof(
        { maxDepth: 4, depthSize: "large" },
        fc.constantFrom("sh bad.sh", "sh bad.sh", "true"),
        fc.tuple(fc.constantFrom(...one), tie("line")).map(([form, inner]) => fill(form, [inner])),
        fc.tuple(fc.constantFrom(...two), tie("line"), tie("line")).map(([form, ...parts]) => fill(form, parts)),
        fc.tuple(fc.constantFrom(...launchers), tie("line")).map(([form, inner]) => fill(form, [quote(inner)])),
      ),
    }));
    let passes = 0;
    for (const command of fc.sample(line, { seed: 15, numRuns: Number(process.env.RUNS ?? 2500) })) {
      // A function that calls itself would never end.
      if (command.split("f()").length > 2 || (await purposeOf(command, false)).hidden) continue;
      rmSync(join(cwd, "failed"), { force: true });
      if (spawnSync("bash", ["-c", command], { cwd, stdio: "ignore" }).status !== 0) continue;
      passes++;
      expect(() => readFileSync(join(cwd, "failed")), command).toThrow();
    }
    expect(passes).toBeGreaterThan(50);
  });
});

describe("exit 0 over a report", () => {
  const run = (command, output) => scratchStore().store.ingest({ command, output, exitCode: 0, check: true });

  it.each([
    "node-tap",
    "node-spec",
    "vitest",
    "jest",
    "pytest",
    "go-test",
    "cargo-test",
    "tsc",
    "eslint",
    "ruff-concise",
  ])("is unknown if the report has failures, and they are shown: %s", async (name) => {
    const { verdict, text, capture } = await run("npm test", fixture(name));
    expect(verdict).toBe("unknown");
    expect(text).toMatch(/^UNKNOWN exit 0 \(its output reports \d+ failures?\).*\n./);
    expect(capture.failures).not.toEqual([]);
  });

  it.each([
    "=== 2 failed, 7 passed in 0.31s ===",
    "Tests: 3, Assertions: 3, Failures: 1.",
    "3 runs, 3 assertions, 0 failures, 1 errors, 0 skips",
    "3 tests, 1 failure",
    "50% tests passed, 1 tests failed out of 2",
    " 1 FAILED TEST",
    "FAILED | 1 passed | 1 failed (10ms)",
    "\t Executed 3 tests, with 1 failure (0 unexpected) in 0.1 seconds",
    "  1 test failed",
    "[info] Tests: succeeded 2, failed 1, canceled 0",
    "2 scenarios (1 failed, 1 passed)",
    "00:01 +2 -1: Some tests failed.",
  ])("is unknown if only the totals say so, whatever the runner: %s", async (totals) => {
    expect((await run("./ci.sh", `${totals}\n`)).verdict).toBe("unknown");
  });

  it.each([
    "TAP version 13\nok 1 - reports an error\nnot ok 2 - later # TODO\n# pass 1\n# fail 0\n# todo 1\n",
    "=== 7 passed, 1 xfailed in 0.31s ===\n",
    "  ✓ counts 3 tests, 1 failure\n3 runs, 1 failed login, 1 expected failure\n3 tests, 0 failures\n",
    "test result: ok. 3 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n",
    "[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n",
    "a.c:3:9: warning: unused variable 'error' [-Wunused-variable]\n",
  ])("is a pass if nothing in it failed: %j", async (output) => {
    expect((await run("npm test", output)).verdict).toBe("pass");
  });
});
