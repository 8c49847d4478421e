import { blockEnd, type Failure, matching, type Recogniser, rankDetails } from "./recogniser.ts";

const nameOf = (test: string, place: string): string => `${place.replace(`.${test}`, "")}::${test}`;

/** With `-v` each test is named as it starts. Its docstring and its own output may come before its result. */
function passedOf(lines: readonly string[], failures: readonly Failure[]): string[] {
  const failed = new Set(failures.map(({ name, caseOf }) => caseOf ?? name));
  const starts = matching(lines, /^(test\w*) \(([\w.]+)\)(?: \.\.\. |$)/);
  return starts.flatMap(({ index, groups: [test = "", place = ""] }, at) => {
    const said = lines.slice(index, Math.min(index + 400, starts[at + 1]?.index ?? lines.length));
    const name = nameOf(test, place);
    return !failed.has(name) && said.some((text) => /(?:^| \.\.\. )ok$/.test(text)) ? [name] : [];
  });
}

/** Python's unittest, and Django's runner, which is built on it. */
export const unittest: Recogniser = (lines) => {
  const failures = matching(lines, /^(?:FAIL|ERROR): (\w[\w.]*) \(([\w.]+)\)(.*)/).map(({ index, groups }): Failure => {
    const [test = "", place = "", subtest = ""] = groups;
    const end = blockEnd(lines, index + 1, /^={70}$|^Ran \d+ tests? in /);
    // A traceback ends with what matters most: the exception, and above it the innermost frame of the user's own.
    const frames = rankDetails(lines, index + 1, end)
      .filter((at) => /^ {2}File "/.test(lines[at] ?? ""))
      .sort((a, b) => b - a);
    const raised = lines.slice(index, end).findLastIndex((text) => /^ {2}File "/.test(text));
    const message = blockEnd(lines, index + raised + 1, /^\S/);
    const said = Array.from(
      { length: Math.max(0, Math.min(8, end - message)) },
      (_, offset) => message + offset,
    ).filter((at) => !/^-{70}$/.test(lines[at] ?? ""));
    const [innermost, ...outer] = frames.map((at) => [at, at + 1]);
    const details = [
      ...said.slice(0, 1),
      ...(innermost ?? []),
      ...said.slice(1),
      ...(outer.pop() ?? []),
      ...outer.flat(),
    ];
    const name = nameOf(test, place);
    const kind = place.includes("_FailedTest") ? "build" : "test";
    return { name: `${name}${subtest}`, ...(subtest && { caseOf: name }), kind, heading: index, details };
  });
  const totals = matching(lines, /^Ran (\d+) tests? in [\d.]+s$/).at(-1);
  const skipped = Number(/skipped=(\d+)/.exec(lines[(totals?.index ?? -2) + 1] ?? "")?.[1] ?? 0);
  return {
    failures,
    // The rules around a heading, and the word "Traceback" below it.
    covered: failures.flatMap(({ heading }) => [heading - 1, heading + 1, heading + 2]),
    passed: totals && passedOf(lines, failures),
    summary: totals && [totals.index, totals.index + 1],
    totals: totals && { ran: Number(totals.groups[0]) - skipped, skipped },
  };
};
