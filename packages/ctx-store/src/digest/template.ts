/** A line with its numbers and hashes blanked, so that lines from one print statement compare equal. */
export function templateOf(text: string): string {
  return text
    .slice(0, 200)
    .trimStart()
    .replace(/\b[0-9a-f]{7,}\b|\d+/g, "0");
}

/** A runner's line for a test that passed or was skipped, or a build's for a step that it has begun. */
export const PASSED_LINE =
  /^(?:\S+:\S+: )?\s*(?:[✓✔√○↓﹣] |ok[ \t]|PASS\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT|NAME)|\((?:pass|skip)\) |# Subtest: |\? +\t|(?:Compiling|Checking|Downloading|Downloaded) \S+ v\d|\[gw\d+\] .* PASSED)|\bPASSED(?: +\[ *\d+%\])?$|\.\.\. ok$|^\S+\.py [.s]+(?: +\[ *\d+%\])?$/;
