import { blockEnd, type Failure, indicesOf, matching, type Recogniser, rankDetails } from "./recogniser.ts";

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
  const errors = matching(lines, /^(\S+\.go):\d+:\d+: (.+)/).map(
    ({ index, groups }): Failure => ({ name: groups.join(": "), kind: "build", heading: index, details: [] }),
  );
  return {
    failures: [...errors, ...tests],
    summary: indicesOf(lines, /^FAIL\t\S+/),
    passed: results.flatMap(({ groups: [result, name = ""] }) => (result === "PASS" ? [name] : [])),
  };
};
