import { blockEnd, type Failure, indicesOf, matching, type Recogniser, rankDetails, totalsOf } from "./recogniser.ts";

const HEADING = /^ FAIL {2}(?:\|\S+\| )?(.+?)( \[ .+ \])?$/;

export const vitest: Recogniser = (lines) => {
  const summary = indicesOf(lines, /^ +(?:Test Files|Tests|Errors) {2}\d+ /);
  const failures = matching(lines, HEADING).map(({ index, groups: [name = "", unloaded] }): Failure => {
    // Tests with the same error are listed together above it.
    const body = blockEnd(lines, index, /^(?! FAIL {2})/);
    const end = blockEnd(lines, body, /^ FAIL {2}|^⎯+\[\d+\/\d+\]|^ Test Files/);
    return { name, kind: unloaded ? "build" : "test", heading: index, details: rankDetails(lines, body, end) };
  });
  for (const index of indicesOf(lines, /^⎯+ (?:Unhandled (?:Rejection|Error)|Uncaught Exception|Startup Error) ⎯/)) {
    const details = rankDetails(lines, index + 2, blockEnd(lines, index + 1, /^⎯|^ Test Files/));
    const name = lines[index + 1];
    if (name) failures.push({ name, kind: "build", heading: index + 1, details });
  }
  const passed = matching(lines, /^ ✓ (?:\|\S+\| )?(.+ > .+?)(?: \d+ms)?$/).map(({ groups: [name = ""] }) => name);
  return {
    failures,
    summary,
    passed,
    totals: totalsOf(
      lines,
      summary.filter((index) => /Tests/.test(lines[index] ?? "")),
    ),
  };
};
