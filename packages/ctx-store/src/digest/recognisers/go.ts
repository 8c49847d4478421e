import {
  between,
  blockEnd,
  diagnostic,
  type Failure,
  indicesOf,
  matching,
  type Recogniser,
  rankDetails,
} from "./recogniser.ts";

const BOUNDARY = /^\s*--- (?:FAIL|PASS|SKIP)|^=== |^(?:FAIL|PASS|ok)(?:\s|$)/;

export const go: Recogniser = (lines) => {
  const started = new Map(
    matching(lines, /^=== (?:RUN|CONT|NAME) +(\S+)/).map(({ index, groups }) => [groups[0], index]),
  );
  const results = matching(lines, /^\s*--- (FAIL|PASS): (\S+) \(/);
  const failed = results.filter(({ groups: [result] }) => result === "FAIL");
  const parents = new Set(failed.map(({ groups: [, name = ""] }) => name.replace(/\/[^/]*$|^[^/]*$/, "")));
  const below = (index: number): number[] => rankDetails(lines, index + 1, blockEnd(lines, index + 1, BOUNDARY));
  const tests = failed.flatMap(({ index, groups: [, name = ""] }): Failure[] => {
    // With -v, a test's messages come as it runs, above its result.
    const start = started.get(name);
    const details = [...below(index), ...(start === undefined ? [] : below(start))];
    return parents.has(name) && details.length === 0 ? [] : [{ name, kind: "test", heading: index, details }];
  });
  const errors = matching(lines, /^(\S+\.go):(\d+)(:\d+)?: (.+)/).flatMap(
    ({ index, groups: [file = "", line, column, message = ""] }) => {
      // golangci-lint names its linter, and quotes the source. A logger's line has no column.
      const isLint = /\(\w+\)$/.test(message);
      if (!isLint && !column) return [];
      const isQuoted = isLint && /^\s*\^$/.test(lines[index + 2] ?? "");
      const details = between(index + 1, isQuoted ? index + 3 : blockEnd(lines, index + 1, /^(?!\t)/));
      return [diagnostic(file, line, message, index, details)];
    },
  );
  return {
    failures: [...errors, ...tests],
    summary: indicesOf(lines, /^FAIL\t\S+|^\d+ issues?[:.]$/),
    passed: results.flatMap(({ groups: [result, name = ""] }) => (result === "PASS" ? [name] : [])),
  };
};
