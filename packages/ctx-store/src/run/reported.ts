// A script can drop the status of the tests that it runs, and the command line does not show it. Their report does.
import { plural } from "@x/core/internal";
import type { Output } from "../answer/answer.ts";

/** Every recognised failure has one of these. Most passing output has none, and need not be analysed. */
const MAY_FAIL = /fail|error|not ok|panic|undefined reference|[✖✕✗×●]|:\d+:/i;
const FAILED_COUNT =
  /\b[1-9]\d* (?:fail(?:ed|ing|ures?)?|errors?)\b|\b(?:fail|failed:|failures:|errors:) +[1-9]|^FAIL/i;

/** Why exit 0 is not to be believed, if a tool's report in the output has failures. */
export async function reportedFailures({ stored, start, kept, analyse }: Output): Promise<string | undefined> {
  if (stored.reading || kept === "unwanted") return undefined;
  if (start.length >= stored.capture.bytes && !MAY_FAIL.test(start.toString())) return undefined;
  const { recognised, sample } = await analyse();
  const { failures, summary } = recognised;
  if (failures.length > 0) return `its output reports ${plural(failures.length, "failure")}`;
  const totalsFail = summary.some((index) => FAILED_COUNT.test(sample.lines[index]?.text ?? ""));
  return totalsFail ? "its output reports failures" : undefined;
}
