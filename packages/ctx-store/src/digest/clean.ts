import { findSecrets, stripControls } from "@x/core";
import { withMasks } from "@x/core/internal";
import type { Line } from "./line.ts";

const RED = /\x1b\[(?:\d+;)*(?:31|91|41|101)(?:;\d+)*m/;
const HAS_CONTROL = /[\0-\x08\x0b-\x1f\x7f-\uffff]/;
const RUNNER_PREFIX =
  /^(?:[^\t]{1,100}\t[^\t]{1,100}\t)?\ufeff?(?:\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6,7}Z(?: \d\d[OE]\+?)?(?: |$)|\[\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z\] )/;
const RUNNER_MARK = /^(?:travis_(?:time|fold):|section_(?:start|end):\d|##\[endgroup\]|::endgroup::|\[Pipeline\] )/;
const MAX_LINE_CHARS = 4000;

const MAX_OVERWRITTEN = 50;
const WORTH_KEEPING =
  /\b(?:error|fatal|fail\w*|warn\w*|panic|corrupt\w*|denied|exception|cannot|timed? ?out)\b(?![=:] ?0\b)/i;

const lettersOf = (text: string): string => text.replace(/\P{L}+/gu, "");

/**
 * A raw line with no control codes. Of what was written over, a progress bar's earlier states are dropped, and any
 * other text that `keep` matches stays, before a `␍`.
 */
export function visibleText(raw: string, keep = /./): string {
  if (!HAS_CONTROL.test(raw)) return raw.trimEnd();
  const kept: string[] = [];
  const seen: string[] = [];
  for (const piece of raw.split("\r").reverse()) {
    const text = stripControls(piece.includes("\b") ? piece.replace(/[^\b][\b]/g, "") : piece).trimEnd();
    if (!text || RUNNER_MARK.test(text) || (kept.length > 0 && !keep.test(text))) continue;
    const letters = raw.includes("\r") ? lettersOf(text) : "";
    if (seen.some((later) => later.startsWith(letters))) continue;
    // Past the limit, only trouble is worth its room.
    if (kept.length >= MAX_OVERWRITTEN && (!WORTH_KEEPING.test(text) || kept.length >= 2 * MAX_OVERWRITTEN)) continue;
    seen.push(letters);
    kept.push(text);
  }
  return kept.reverse().join(" ␍ ");
}

/** `visibleText` without what a CI runner put there. By default, only trouble is kept of what was written over. */
export function cleanText(raw: string, keep = WORTH_KEEPING): string {
  const text = visibleText(raw, keep).replace(RUNNER_PREFIX, "");
  return RUNNER_MARK.test(text) ? "" : text;
}

/** Masks private keys in a stretch of output. They span lines, so masking line by line would miss them. */
export function maskKeyBlocks(text: string): string {
  if (!text.includes("PRIVATE KEY")) return text;
  const keys = findSecrets(text, "keys").filter(({ kind }) => kind === "private-key");
  return withMasks(text, keys);
}

/** Adds the lines of `text`, the first of which has `firstNumber`. Blank ones are left out and repeats are counted. */
export function addLines(lines: Line[], text: string, firstNumber: number, keep?: RegExp): void {
  let previousRaw: string | undefined;
  let cleaned = "";
  let number = firstNumber - 1;
  for (let start = 0; start < text.length; ) {
    const newline = text.indexOf("\n", start);
    const raw = text.slice(start, newline < 0 ? undefined : newline);
    start += raw.length + 1;
    number++;
    if (raw !== previousRaw) cleaned = cleanText(raw, keep);
    previousRaw = raw;
    if (!cleaned) continue;
    const last = lines.at(-1);
    const kept = cleaned.length > MAX_LINE_CHARS ? shortenLongLine(cleaned) : cleaned;
    if (last?.text === kept && last.number + last.times === number) last.times++;
    else lines.push({ number, text: kept, red: RED.test(raw), times: 1 });
  }
}

/** Words that mark trouble in almost any tool's output. Cheap enough to run over every byte. */
export const TROUBLE =
  /rror\b|RROR|ERR!|FAIL|[Ff]ail(?:ed|ure)|[Ff]atal|FATAL|panic|xception\b|Traceback|not ok |ssertion|undefined reference|egmentation|No such file|not found|denied|✖|✕|✗|●/;

/** A very long line's start, the first trouble in its middle, and its end. */
function shortenLongLine(text: string): string {
  const middle = text.slice(1000, -1000);
  const at = middle.search(TROUBLE);
  const trouble = at < 0 ? [] : [middle.slice(Math.max(0, at - 500), at + 500)];
  return [text.slice(0, 1000), ...trouble, text.slice(-1000)].join(" … ");
}
