import { between, blockEnd, diagnostic, indicesOf, matching, type Recogniser } from "./recogniser.ts";

const BODY_END = /^(?![\s\d]|help:|note:|\.\.\.)/;

/** Ruff in its full and concise forms. flake8 and pylint print the concise one too. */
export const ruff: Recogniser = (lines) => {
  const full = matching(lines, /^([A-Z]{1,5}\d{3,4} .+|invalid-syntax: .+)/).flatMap(({ index, groups: [message] }) => {
    const [, file, line] = /^ *--> (.+?):(\d+):\d+$/.exec(lines[index + 1] ?? "") ?? [];
    return file ? [{ index, file, line, message, place: [index + 1] }] : [];
  });
  const concise = matching(
    lines,
    /^(\S+\.(?:pyi?|ipynb)):(\d+):\d+: ([A-Z]{1,5}\d{3,4}:? .+|SyntaxError: .+|invalid-syntax: .+)/,
  ).map(({ index, groups: [file = "", line, message] }) => ({ index, file, line, message, place: [] }));
  const blocks = [...full, ...concise].map((each) => ({
    ...each,
    body: between(each.index + 1, blockEnd(lines, each.index + 1, BODY_END)),
  }));
  return {
    failures: blocks.map(({ index, file, line, message, place, body }) => {
      const source = body.find((at) => lines[at]?.trimStart().startsWith(`${line} |`));
      return diagnostic(file, line, message, index, [...place, ...(source === undefined ? [] : [source])]);
    }),
    summary: blocks.length > 0 ? indicesOf(lines, /^Found \d+ errors?\b/) : [],
    covered: blocks.flatMap(({ body }) => body),
  };
};
