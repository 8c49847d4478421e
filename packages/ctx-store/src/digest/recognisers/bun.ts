import { type Failure, indicesOf, matching, type Recogniser, rankDetails } from "./recogniser.ts";

const FILE = /^(?:::group::)?(\S+[._](?:test|spec)\.[cm]?[jt]sx?):$/;
const RESULT = /^\((pass|fail|skip|todo)\) (.+?)(?: \[[\d.]+m?s\])?$/;

/** `bun test`, which prints a failure's details above the line that names it. */
export const bun: Recogniser = (lines) => {
  if (!lines.some((text) => /^bun test v\d|^Ran \d+ tests? across \d+ file|^\((?:pass|fail)\) /.test(text)))
    return { failures: [] };
  const failures: Failure[] = [];
  const passed: string[] = [];
  let file = { name: "", index: -1 };
  let blockStart = 0;
  let isRecap = false;
  for (const [index, text] of lines.entries()) {
    const opened = FILE.exec(text)?.[1];
    const [, result, title] = RESULT.exec(text) ?? [];
    const name = `${file.name} > ${title}`;
    if (/^\d+ tests? failed:$|^bun test v/.test(text)) isRecap = !text.startsWith("bun");
    if (opened) file = { name: opened, index };
    else if (result === "pass") passed.push(name);
    else if (result === "fail" && !isRecap) {
      // What the test printed comes first, and its error last.
      const error = lines.slice(blockStart, index).findLastIndex((each) => /^(?:error|\w*Error): /.test(each));
      const from = blockStart + Math.max(0, error);
      const details = [
        ...rankDetails(lines, from, index),
        ...rankDetails(lines, Math.max(blockStart, from - 12), from).reverse(),
      ];
      failures.push({ name, kind: "test", heading: index, details, under: file.index });
    } else if (text === "# Unhandled error between tests") {
      const close = lines.indexOf(lines[index + 1] ?? "", index + 2);
      const details = rankDetails(lines, index + 2, close < 0 ? index + 12 : close);
      failures.push({ name: file.name, kind: "build", heading: index, details, under: file.index });
    }
    if (opened || result) blockStart = index + 1;
  }
  const counts = matching(lines, /^ *(\d+) (pass|fail|skip|todo)$/);
  const sum = (...words: string[]): number =>
    counts.reduce((all, { groups: [count, word = ""] }) => all + (words.includes(word) ? Number(count) : 0), 0);
  return {
    failures,
    passed,
    summary: counts.map(({ index }) => index),
    totals: counts.length > 0 ? { ran: sum("pass", "fail"), skipped: sum("skip", "todo") } : undefined,
    covered: [...indicesOf(lines, FILE), ...indicesOf(lines, RESULT)],
  };
};
