import { blockEnd, diagnostic, type Failure, indicesOf, matching, type Recogniser, rankDetails } from "./recogniser.ts";

export const maven: Recogniser = (lines) => {
  const errors = matching(lines, /^\[ERROR\] (\S.*?):\[(\d+),\d+\] (.+)/).map(({ index, groups }): Failure => {
    const end = blockEnd(lines, index + 1, /^(?!\s|\[ERROR\] +(?:symbol|location|required|found|reason))/);
    const details = Array.from({ length: Math.min(6, end - index - 1) }, (_, offset) => index + 1 + offset);
    const symbol = /symbol: +(.+)/.exec(lines[index + 1] ?? "")?.[1];
    const [file = "", line, message] = groups;
    return diagnostic(file, line, `${message}${symbol ? ` ${symbol}` : ""}`, index, details);
  });
  const tests = matching(
    lines,
    /^(?:\[ERROR\] )?(?!Tests run)(\S.*?) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!$/,
  ).map(
    ({ index, groups: [name = ""] }): Failure => ({
      name,
      kind: "test",
      heading: index,
      details: rankDetails(lines, index + 1, blockEnd(lines, index + 1, /^\[|Time elapsed|^Results|^Running /)),
    }),
  );
  const totals = matching(lines, /^(?:\[\w+\] )?Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: (\d+)$/);
  const sum = (group: number): number => totals.reduce((all, { groups }) => all + Number(groups[group]), 0);
  return {
    failures: [...errors, ...tests],
    summary: [
      ...totals.map(({ index }) => index),
      ...indicesOf(lines, /^\[INFO\] BUILD |^\[ERROR\] Failed to execute goal/),
    ],
    totals: totals.length > 0 ? { ran: sum(0) - sum(1), skipped: sum(1) } : undefined,
  };
};
