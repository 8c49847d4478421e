import { between, blockEnd, bySeverity, diagnostic, indicesOf, matching, type Recogniser } from "./recogniser.ts";

const END = / ━{3,}$|^Checked \d+ file|^The number of diagnostics/;

export const biome: Recogniser = (lines) => {
  const blocks = matching(lines, /^(?:(\S+?)(?::(\d+):\d+)? )?([\w/]+)(?: +FIXABLE)? +━{3,}$/).map((match) => ({
    ...match,
    body: between(match.index + 1, blockEnd(lines, match.index + 1, END)),
  }));
  const found = blocks.flatMap(({ index, groups: [file, line, rule], body }) => {
    const [, mark, message] = /^ +([×✖!⚠iℹ]) (.+)/.exec(lines[index + 1] ?? "") ?? [];
    if (!file || !mark) return [];
    const shows = rule === "format" ? /^[\d ]+│ [-+] / : /^ +> *\d+ │/;
    const details = [
      index + 1,
      ...body.filter((at) => shows.test(lines[at] ?? "")).slice(0, rule === "format" ? 6 : 2),
    ];
    return [{ ...diagnostic(file, line, `${message} (${rule})`, index, details), isWarning: !/[×✖]/.test(mark) }];
  });
  return {
    ...bySeverity(found),
    summary: blocks.length > 0 ? indicesOf(lines, /^Found \d+ errors?\.$|^Diagnostics not shown/) : [],
    covered: blocks.flatMap(({ index, body }) => [index, ...body]),
  };
};
