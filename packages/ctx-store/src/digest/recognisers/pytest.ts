import { PYTEST_TOTALS, withoutCaptured } from "./captured.ts";
import { blockEnd, type Failure, indicesOf, matching, type Recogniser, rankDetails, totalsOf } from "./recogniser.ts";

/** A block's title: the test's id without its file, or the file that could not be collected. */
const titleOf = (id: string): string => (id.includes("::") ? id.slice(id.indexOf("::") + 2).replaceAll("::", ".") : id);

const LEADING_DETAILS = 4;
const EXCEPTION = /^(?:E +)?[\w.]*(?:Error|Exception): /;
const FRAME = /^\S+\.py:\d|^ *File ".*", line \d/;

/**
 * Moves up the last exception that a test printed, with its frame, since it is often why the assertion failed. The test's own
 * message and place stay ahead of it.
 */
function withPrintedCause(details: number[], own: readonly string[], all: readonly string[]): number[] {
  const printed = details.filter((at) => own[at] === "").sort((a, b) => b - a);
  const exception = printed.find((at) => EXCEPTION.test(all[at] ?? ""));
  if (exception === undefined) return details;
  const frame = printed.find((at) => at < exception && FRAME.test(all[at] ?? ""));
  const place = details.find((at) => FRAME.test(own[at] ?? ""));
  const leading = [...details.slice(0, LEADING_DETAILS), place, exception, frame].filter((at) => at !== undefined);
  return [...new Set([...leading, ...details])];
}

export const pytest: Recogniser = (all) => {
  const lines = withoutCaptured(all);
  const blocks = matching(lines, /^_+ (?:ERROR (collecting|at \w+ of) )?([^\s_].*?|_\w.*?) _+$/).map(
    ({ index, groups: [stage, name = ""] }): Failure => {
      const end = blockEnd(lines, index + 1, /^_+ (?!_ ).* _+$|^={3,} /);
      const details = rankDetails(all, index + 1, end, /^Hint: |^Traceback:|^[\s^_]+$|^E$|^E +Use -v/);
      const isMessage = (at: number): number => Number(/^E {2}/.test(lines[at] ?? ""));
      const first = details.find(isMessage);
      const ordered = first === undefined ? details : [first, ...details.filter((at) => at !== first)];
      const kind = stage === "collecting" ? "build" : "test";
      return { name, kind, heading: index, details: withPrintedCause(ordered, lines, all) };
    },
  );
  const listed = matching(lines, /^(?:FAILED|ERROR) (\S+\.py(?:::.+?)?)(?: - .*)?$/).map(
    ({ index, groups: [name = ""] }): Failure => {
      const at = blocks.findIndex((block) => block.name === titleOf(name));
      const [block] = at < 0 ? [] : blocks.splice(at, 1);
      const details = block ? block.details.toSpliced(1, 0, block.heading) : [];
      return { name, kind: name.includes("::") ? "test" : "build", heading: index, details, title: block?.heading };
    },
  );
  const summary = indicesOf(lines, PYTEST_TOTALS);
  const isPytest = summary.length > 0 || lines.some((text) => /^=+ (?:FAILURES|ERRORS) =+$/.test(text));
  return {
    failures: [...listed, ...(isPytest ? blocks : [])],
    summary,
    covered: isPytest
      ? indicesOf(
          lines,
          /^={3,} .* ={3,}$|^(?:platform|rootdir|plugins|cachedir|configfile):? |^[_ ]+$|^[\s^]+$|^E$|^E +Use -v|^\S+\.py(?:::.* FAILED)?(?: [.FEsx]+)? +\[ *\d+%\]$/,
        )
      : [],
    passed: matching(lines, /^(\S+\.py::.+?) PASSED\b|\bPASSED (\S+\.py::.+)/).map(({ groups }) => groups.join("")),
    totals: totalsOf(lines, summary),
  };
};
