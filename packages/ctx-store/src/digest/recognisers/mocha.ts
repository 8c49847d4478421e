import { between, blockEnd, type Failure, indicesOf, matching, type Recogniser, rankDetails } from "./recogniser.ts";

/** The tests that the spec reporter ticks, each named after the suites above it. */
function passedIn(lines: readonly string[]): string[] {
  let suites: string[] = [];
  return lines.flatMap((text) => {
    const [, indent = "", mark, name = ""] = /^((?: {2})+)([✔✓√] |- |\d+\) )?(\S.*?)(?: \(\d+ms\))?$/.exec(text) ?? [];
    const above = suites.slice(0, indent.length / 2 - 1);
    if (indent && !mark) suites = [...above, name];
    return mark && /[✔✓√]/.test(mark) ? [[...above, name].join(" > ")] : [];
  });
}

export const mocha: Recogniser = (lines) => {
  const counts = matching(lines, /^ {2}(\d+) (passing|failing|pending)(?: \(\w+\))?$/);
  const first = counts[0]?.index;
  if (first === undefined) return { failures: [] };
  const lists = counts.filter(({ groups }) => groups[1] === "failing");
  const failures = lists.flatMap(({ index: from, groups: [count] }) => {
    const starts = indicesOf(lines, /^ {2}\d+\) \S/).filter((at) => at > from);
    return starts.slice(0, Number(count)).map((index): Failure => {
      const end = blockEnd(lines, index + 1, /^ {2}\d+\) \S|^npm (?:error|ERR!)|^ ?ELIFECYCLE|^-{5,}\||^={5,}/);
      // The title runs over one line for each suite, and ends with a colon.
      const titleEnd = Math.min(end, index + 8, blockEnd(lines, index, /:$/) + 1);
      const title = between(index, titleEnd).map((at) => lines[at]?.replace(/^\s*(?:\d+\) )?|:$/g, ""));
      const [message, ...rest] = rankDetails(lines, titleEnd, end);
      const details = [...(message === undefined ? [] : [message]), ...between(index + 1, titleEnd).reverse(), ...rest];
      return { name: title.join(" > "), kind: "test", heading: index, details };
    });
  });
  const sum = (...words: string[]): number =>
    counts.reduce((all, { groups: [count, word = ""] }) => all + (words.includes(word) ? Number(count) : 0), 0);
  const tree = lines.slice(0, first);
  return {
    failures,
    summary: counts.map(({ index }) => index),
    passed: passedIn(tree),
    totals: { ran: sum("passing", "failing"), skipped: sum("pending") },
    covered: tree.flatMap((text, at) =>
      /^(?: {2})+(?:- |\d+\) )/.test(text) || (/^(?: {2})+[✔✓√] /.test(tree[at + 1] ?? "") && /^ {2}/.test(text))
        ? [at]
        : [],
    ),
  };
};
