// A script can drop the status of the tests that it runs, and the command line does not show it. Their report does.
import { plural } from "@x/core/internal";
import type { Output } from "../answer/answer.ts";

/** Every recognised failure has one of these. Most passing output has none, and need not be analysed. */
const MAY_FAIL = /fail|error|not ok|panic|undefined reference|[✖✕✗×●]|:\d+:/i;
const FAILED_COUNT =
  /\b[1-9]\d* (?:fail(?:ed|ing|ures?)?|errors?)\b|\b(?:fail|failed:|failures:|errors:) +[1-9]|^FAIL/i;

/** How many lines at the end can hold the totals of a runner that has no recogniser. */
const LAST_LINES = 12;
/** A line of totals counts tests or passes, or has nothing but the count of failures. */
const TOTALS = /\b\d+ (?:tests?|specs?|runs?|examples?|scenarios?|passed)\b|\btests: |^\W*\d+ failed(?: tests?)?\W*$/i;
const FAILED_TOTAL =
  /(?:^\W*|[,;|(] ?|with )(?:[1-9]\d* (?:tests? )?(?:failed|failures?|errors?)(?= *(?:$|[,;|().*]|out of|in |tests?\b))|(?:failed|failures|errors):? [1-9])/i;

function isFailingTotal(line: string): boolean {
  // A passing test's name can have such words in it.
  if (/^\s*(?:[✓✔√]|ok\b|pass)/i.test(line) || line.length > 200) return false;
  return (TOTALS.test(line) && FAILED_TOTAL.test(line)) || /\bSome tests failed\.$/.test(line);
}

/** Why exit 0 is not to be believed, if a tool's report in the output has failures. */
export async function reportedFailures({ stored, start, kept, analyse }: Output): Promise<string | undefined> {
  if (stored.reading || kept === "unwanted") return undefined;
  if (start.length >= stored.capture.bytes && !MAY_FAIL.test(start.toString())) return undefined;
  const { recognised, sample } = await analyse();
  const { failures, summary } = recognised;
  if (failures.length > 0) return `its output reports ${plural(failures.length, "failure")}`;
  const totalsFail = summary.some((index) => FAILED_COUNT.test(sample.lines[index]?.text ?? ""));
  // Where a recognised runner gave totals, other such lines are only what its tests printed.
  const others = stored.capture.check && summary.length === 0 ? sample.lines.slice(-LAST_LINES) : [];
  return totalsFail || others.some(({ text }) => isFailingTotal(text)) ? "its output reports failures" : undefined;
}
