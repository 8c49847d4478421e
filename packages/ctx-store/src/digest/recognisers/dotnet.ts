import {
  blockEnd,
  bySeverity,
  diagnostic,
  type Failure,
  indicesOf,
  matching,
  type Recogniser,
  rankDetails,
} from "./recogniser.ts";

const DIAGNOSTIC =
  /^\s*(?:\d+>)?(\S.*?)(?:\((\d+),\d+(?:,\d+,\d+)?\))? ?: (error|warning) ((?!TS)[A-Z]{2,6}\d{3,4}: .+?)(?: \[[^\]]+proj[^\]]*\])?$/;

/** MSBuild's diagnostics, and `dotnet test`. */
export const dotnet: Recogniser = (lines) => {
  const found = matching(lines, DIAGNOSTIC).map(({ index, groups: [file = "", line, severity, message] }) => ({
    ...diagnostic(file, line, message, index),
    isWarning: severity === "warning",
  }));
  const { failures, warnings } = bySeverity(found);
  const results = matching(lines, /^ {2}(Failed|Passed) (\S.*?) \[[^\]]*\d[^\]]*s\]$/);
  const tests = results.flatMap(({ index, groups: [result, name = ""] }): Failure[] => {
    const end = blockEnd(lines, index + 1, /^ {2}(?:Failed|Passed|Skipped) |^(?:Failed|Passed)!|^\[xUnit/);
    const details = rankDetails(
      lines,
      index + 1,
      end,
      /^ {2}(?:Error Message|Stack Trace):$|^\s*at (?:System|Xunit|NUnit)\./,
    );
    return result === "Failed" ? [{ name, kind: "test", heading: index, details }] : [];
  });
  const totals = matching(lines, /^(?:Failed|Passed)! +- Failed: +(\d+), Passed: +(\d+), Skipped: +(\d+)/);
  const sum = (group: number): number => totals.reduce((all, { groups }) => all + Number(groups[group]), 0);
  return {
    failures: [...failures, ...tests],
    warnings,
    passed: results.flatMap(({ groups: [result, name = ""] }) => (result === "Passed" ? [name] : [])),
    summary: [...totals.map(({ index }) => index), ...indicesOf(lines, /^ +\d+ Error\(s\)$/)],
    totals: totals.length > 0 ? { ran: sum(0) + sum(1), skipped: sum(2) } : undefined,
  };
};
