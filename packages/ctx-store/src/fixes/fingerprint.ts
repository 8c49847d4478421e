import { clip, hashOf, maskSecrets, oneLine } from "@x/core/internal";
import type { Line } from "../digest/line.ts";
import type { Failure } from "../digest/recognisers/recogniser.ts";
import { SIGNALS } from "../digest/scorer/signals.ts";

/** One reason for a failure, in a form that is the same when it happens again in another worktree. */
export interface Cause {
  fingerprint: string;
  text: string;
}

const MAX_CAUSES = 5;
/** What any failure says, whatever went wrong. */
const GENERIC =
  /\b(?:errors?|err|fatal|fail(?:ed|ure|ures|ing)?|exit(?:ed)?|code|status|command|process|build|tests?|with|the|an?|npm|make|occurred|something|went|wrong|traceback|most|recent|call|last)\b|[^\p{L}]+/giu;

/** A cause is the same whatever its timings, addresses and temp paths. Stored fingerprints depend on this pattern. */
const VOLATILE = new RegExp(
  [
    String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?`,
    String.raw`\b\d\d?:\d\d:\d\d(?:[.,]\d+)?(?![\d:])`,
    String.raw` ?\(\d+(?:\.\d+)? ?m?s\)| \d+ms$`,
    String.raw`\b(?:\d+m ?)?\d+(?:[.,]\d+)? ?(?:[nµμum]?s|secs?|seconds?|mins?|minutes?)\b`,
    String.raw`\bduration_ms:? [\d.]+|\b\d\d:\d\d min\b`,
    String.raw`\b0x[0-9a-fA-F]{6,}\b`,
    String.raw`\b(?:node:|pid[ =:]{1,2}|PID[ =:]{1,2}|goroutine |localhost:|127\.0\.0\.1:)\d+|(?<=^thread '.{1,200}' )\(\d+\)`,
    // Only the generated names: the file below them says what the line is about.
    String.raw`(?:/tmp|/var/folders/[^/\s]+/[^/\s]+/T|\\Temp)[/\\](?:pytest-of-[^/\\]+[/\\])?[\w.-]+`,
    String.raw`(?<=deps/[\w-]{1,80}-)[0-9a-f]{16}`,
  ].join("|"),
  "g",
);

function causeOf(text: string, root: string): Cause {
  const portable = oneLine(text.replaceAll(`${root}/`, "").replaceAll(`${root}\\`, ""));
  const placeless = oneLine(portable.replace(VOLATILE, "")).replace(
    /(?<=\.\w{1,6})(?::\d+){1,2}|(?<=\.\w{1,6})\(\d+,\d+\)|, line \d+/g,
    "",
  );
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
