import { between, blockEnd, type Failure, indicesOf, matching, type Recogniser, rankDetails } from "./recogniser.ts";

/** Gradle's tests and its account of a failed build. The errors of javac and kotlinc have the form that gcc's have. */
export const gradle: Recogniser = (lines) => {
  const results = matching(lines, /^(\w.* > .+) (FAILED|PASSED)$/);
  const failures = results.flatMap(({ index, groups: [name = "", result] }): Failure[] => {
    const details = rankDetails(lines, index + 1, blockEnd(lines, index + 1, /^\S/));
    return result === "FAILED" ? [{ name, kind: "test", heading: index, details }] : [];
  });
  const totals = matching(lines, /^(\d+) tests? completed, \d+ failed(?:, (\d+) skipped)?$/);
  const sum = (group: number): number => totals.reduce((all, { groups }) => all + Number(groups[group]), 0);
  const advice = indicesOf(lines, /^\* Try:$/).flatMap((at) =>
    between(at, blockEnd(lines, at + 1, /^(?!> |Run with)/)),
  );
  return {
    failures,
    passed: results.flatMap(({ groups: [name = "", result] }) => (result === "PASSED" ? [name] : [])),
    summary: [
      ...totals.map(({ index }) => index),
      ...indicesOf(lines, /^\* What went wrong:$/).map((at) => at + 1),
      ...indicesOf(lines, /^BUILD (?:FAILED|SUCCESSFUL) in /),
    ],
    totals: totals.length > 0 ? { ran: sum(0) - sum(1), skipped: sum(1) } : undefined,
    covered: [...advice, ...indicesOf(lines, /^> Task \S+(?: UP-TO-DATE| NO-SOURCE| FROM-CACHE| SKIPPED)?$/)],
  };
};
