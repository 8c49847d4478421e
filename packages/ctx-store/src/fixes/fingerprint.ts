import { clip, hashOf, maskSecrets, oneLine } from "@x/core";
import type { Line } from "../digest/line.ts";
import type { Failure } from "../digest/recognisers/recogniser.ts";
import { SIGNALS } from "../digest/scorer/signals.ts";
import { stableText } from "../digest/template.ts";

/** One reason for a failure, in a form that is the same when it happens again in another worktree. */
export interface Cause {
  fingerprint: string;
  text: string;
}

const MAX_CAUSES = 5;
/** What any failure says, whatever went wrong. */
const GENERIC =
  /\b(?:errors?|err|fatal|fail(?:ed|ure|ures|ing)?|exit(?:ed)?|code|status|command|process|build|tests?|with|the|an?|npm|make|occurred|something|went|wrong|traceback|most|recent|call|last)\b|[^\p{L}]+/giu;

function causeOf(text: string, root: string): Cause {
  const portable = oneLine(stableText(text.replaceAll(`${root}/`, "").replaceAll(`${root}\\`, "")));
  const placeless = portable.replace(/(?<=\.\w{1,6})(?::\d+){1,2}|(?<=\.\w{1,6})\(\d+,\d+\)|, line \d+/g, "");
  return { fingerprint: hashOf(placeless, 16), text: clip(maskSecrets(portable), 240) };
}

/** The first few recognised failures with their messages; failing that, the specific error lines taken together. */
export function causesOf(lines: readonly Line[], failures: readonly Failure[], root: string): Cause[] {
  if (failures.length > 0) {
    return failures.slice(0, MAX_CAUSES).map(({ name, details, kind }) => {
      const message = kind === "build" && name.includes(": ") ? "" : (lines[details[0] ?? -1]?.text ?? "");
      return causeOf(message ? `${name}: ${message.slice(0, 400)}` : name, root);
    });
  }
  const find = (marks: readonly RegExp[]): string[] => {
    const found = new Set<string>();
    for (let index = lines.length - 1; index >= 0 && found.size < 3; index--) {
      const text = (lines[index] as Line).text.slice(0, 400).trim();
      if (!marks.some((mark) => mark.test(text)) || SIGNALS.exited.test(text) || SIGNALS.frame.test(` ${text}`))
        continue;
      if (
        !/^npm (?:error|ERR!) (?:A complete log|path|location|workspace|Lifecycle|command)/.test(text) &&
        text.replace(GENERIC, "").length >= 8
      )
        found.add(text);
    }
    return [...found].reverse();
  };
  const strong = find([SIGNALS.errorLabel, SIGNALS.exception, SIGNALS.failMark]);
  const found = strong.length > 0 ? strong : find([SIGNALS.cannot, SIGNALS.crash]);
  return found.length > 0 ? [causeOf(found.join(" / "), root)] : [];
}
