import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, shellQuote } from "@x/core/internal";
import { scratchDir } from "@x/test-fixtures";
import { describe, expect, it } from "vitest";
import { findCopies, shellSetUp } from "./failed-output.ts";

/** Runs a command as Claude Code does: after the set-up, in one text, with its output in a file. */
function run(shell, setUp, command) {
  const dir = scratchDir();
  const file = join(dir, "output");
  const output = openSync(file, "a");
  const text = `${setUp}\n: && eval ${shellQuote(`seq 5000; ${command}`)} < /dev/null && pwd -P >| cwd`;
  const env = { PATH: process.env.PATH, TMPDIR: dir };
  const { status } = spawnSync(shell, ["-c", text], { cwd: dir, env, stdio: ["ignore", output, output] });
  closeSync(output);
  const printed = readFileSync(file, "utf8");
  const copies = findCopies("s", { CLAUDE_CODE_TMPDIR: dir }, status, [printed]);
  return { status, printed, copies: copies.map((copy) => readFileSync(copy, "utf8")) };
}

describe.each(["bash", "zsh"])("in %s", (shell) => {
  const test = it.skipIf(process.platform !== "linux" || !findProgram(shell, process.env));

  test.each([
    "exit 3",
    "trap 'echo mine $?' EXIT; exit 3",
    "trap 'echo mine $?' 0 INT; (exit 2); false",
    "set -eu; clean() { code=$?; echo clean $code; exit $code; }; trap clean EXIT; exit 4",
    "trap 'echo one' EXIT; trap 'echo two # last' EXIT; (trap 'echo inner' EXIT; exit 1); exit 3",
    "trap 'echo one' EXIT; trap - EXIT; exit 3",
    "trap 'echo one' INT; exit 3",
  ])("a command runs as without us, and all its output is kept: %s", (command) => {
    const { status, printed } = run(shell, "", command);
    expect(run(shell, shellSetUp("s"), command)).toEqual({ status, printed, copies: [printed] });
  });

  test("a trap that belongs to a function stays that function's", () => {
    const command = `f() { trap 'echo left' ${shell === "zsh" ? "EXIT" : "RETURN"}; echo in; }; f; echo out`;
    expect(run(shell, shellSetUp("s"), command).printed).toMatch(/in\nleft\nout\n$/);
  });
});
