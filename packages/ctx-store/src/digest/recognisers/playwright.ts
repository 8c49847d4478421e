import {
  between,
  blockEnd,
  type Failure,
  indicesOf,
  matching,
  type Recogniser,
  rankDetails,
  totalsOf,
} from "./recogniser.ts";

const TITLE = String.raw`((?:\[[^\]]+\] › )?\S+?):\d+:\d+( › .+?)`;
const TOTAL = /^ {2}\d+ (?:failed|passed|skipped|flaky|did not run|interrupted)(?: \(.+\))?$/;
const END = new RegExp(String.raw`^ {2}\d+\) |${TOTAL.source}`);

export const playwright: Recogniser = (lines) => {
  const listed = new Set(
    indicesOf(lines, /^ {2}\d+ flaky$/).flatMap((at) => between(at + 1, blockEnd(lines, at + 1, TOTAL))),
  );
  const entries = matching(lines, new RegExp(`^ {4}${TITLE}(?: ─+)?$`));
  // A flaky test has a block too, but passed when it was tried again.
  const flaky = new Set(entries.filter(({ index }) => listed.has(index)).map(({ groups }) => groups.join("")));
  const failures = matching(lines, new RegExp(String.raw`^ {2}\d+\) ${TITLE}(?: ─+)?$`)).flatMap(
    ({ index, groups }): Failure[] => {
      const name = groups.join("");
      const details = rankDetails(
        lines,
        index + 1,
        blockEnd(lines, index + 1, END),
        /^ +(?:Error Context:|attachment #)/,
      );
      return flaky.has(name) ? [] : [{ name, kind: "test", heading: index, details }];
    },
  );
  const results = matching(
    lines,
    new RegExp(String.raw`^ {2}(\S+) +\d+ ${TITLE}(?: \(retry #\d+\))?(?: \([\d.]+m?s?\))?$`),
  );
  if (
    failures.length + results.length === 0 &&
    !lines.some((text) => /^Running \d+ tests? using \d+ worker/.test(text))
  )
    return { failures };
  const summary = indicesOf(lines, TOTAL);
  return {
    failures,
    summary,
    passed: results.flatMap(({ groups: [mark, file, title] }) =>
      mark === "✓" || mark === "ok" ? [`${file}${title}`] : [],
    ),
    totals: totalsOf(lines, summary),
    covered: [...[...entries, ...results].map(({ index }) => index), ...indicesOf(lines, /^ +Error Context:/)],
  };
};
