import { between, blockEnd, type Failure, matching, type Recogniser, rankDetails } from "./recogniser.ts";

const END = /^ {2}\d+\) |^Finished in |^An error occurred while loading|^No examples found/;

export const rspec: Recogniser = (lines) => {
  const totals = matching(lines, /^(\d+) examples?, \d+ failures?(?:, (\d+) pending)?/);
  if (totals.length === 0) return { failures: [] };
  const detailsBelow = (index: number): number[] =>
    rankDetails(
      lines,
      index + 1,
      blockEnd(lines, index + 1, END),
      /^\s*# .*\/(?:gems|rubygems-integration)\/|\(compared using/,
    );
  // Pending examples are numbered in the same way, under a title of their own.
  const lists = matching(lines, /^Failures:$/).map(({ index }) => ({
    from: index,
    to: totals.find((total) => total.index > index)?.index ?? lines.length,
  }));
  const examples = matching(lines, /^ {2}\d+\) (.+)/)
    .filter(({ index }) => lists.some(({ from, to }) => index > from && index < to))
    .map(({ index, groups: [name = ""] }): Failure => {
      const details = detailsBelow(index);
      // The first line quotes the source. What went wrong follows it.
      const said = details.filter((at) => at > index + 1 && at <= index + 3 && !/^\s*# /.test(lines[at] ?? ""));
      return { name, kind: "test", heading: index, details: [...new Set([...said.sort((a, b) => a - b), ...details])] };
    });
  const unloaded = matching(lines, /^An error occurred while loading (\S+)\.$/).map(
    ({ index, groups: [name = ""] }): Failure => ({
      name,
      kind: "build",
      heading: index,
      details: detailsBelow(index),
    }),
  );
  const sum = (group: number): number => totals.reduce((all, { groups }) => all + Number(groups[group]), 0);
  const pending = matching(lines, /^Pending: \(/).flatMap(({ index }) =>
    between(index, blockEnd(lines, index, /^Failures:$|^Finished in /)),
  );
  return {
    failures: [...unloaded, ...examples],
    summary: totals.map(({ index }) => index),
    totals: { ran: sum(0) - sum(1), skipped: sum(1) },
    covered: pending,
  };
};
