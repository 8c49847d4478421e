import { byteLength, type Checked, clip, fitLines, type HintOptions, oneLine } from "@x/core/internal";
import { type MemoryHint, renderHint } from "../hints.ts";
import { type Evidence, isLive, type MemoryRecord, type Status, shortId } from "../record/record.ts";
import { describeScope } from "../record/scope.ts";
import { isFinding, isMessage } from "../review/findings.ts";

const STATUS_WORDS: Partial<Record<Status, string>> = { active: "", unreviewed: "unreviewed note" };

/** What a reader must know beside the claim: where it holds, its exceptions, and any reason for care. */
export function qualifiersOf(record: MemoryRecord & Partial<Checked>): string[] {
  const { status, scope, exceptions, confidence, warning } = record;
  return [
    isFinding(record) ? "unreviewed, from a past conversation" : (STATUS_WORDS[status] ?? status),
    describeScope(scope),
    ...exceptions.map((exception) => `except: ${exception}`),
    isLive(record) && confidence < 0.5 ? "low confidence" : "",
    warning ? `warning: ${warning}` : "",
  ].filter(Boolean);
}

/** A record on one line: its claim, its qualifiers and its id. It is plain text; escape it before you put it between tags. */
export function renderRecordLine(record: MemoryRecord & Partial<Checked>): string {
  const qualifiers = qualifiersOf(record).join("; ");
  return oneLine(`${record.claim}${qualifiers && ` (${qualifiers})`} [${shortId(record.id)}]`);
}

/** A piece of evidence: where it came from, then at most `maxLines` of its excerpt. */
export function evidenceLines(evidence: Evidence, maxLines: number): string[] {
  const { kind, excerpt, ref, command, status, lines } = evidence;
  // A message is named as `sessions show` takes it.
  const place = isMessage(evidence)
    ? [`${ref}:${lines}`]
    : [ref, command && `\`${command}\``, status, lines && `lines ${lines}`];
  const from = [kind, ...place].filter(Boolean).join(" ");
  const all = excerpt ? excerpt.split("\n") : [];
  const shown = all.slice(0, maxLines).map((line) => `  | ${clip(line, 400)}`);
  return [
    `evidence: ${oneLine(from)}`,
    ...shown,
    ...(all.length > maxLines ? [`  | … ${all.length - maxLines} more lines`] : []),
  ];
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** Options of the functions that render a list. */
export interface RenderOptions extends HintOptions<MemoryHint> {
  /** In bytes: 8,192 by default. Whole items are left out, and counted, to stay within it. */
  budget?: number;
  /** How the reader gets what was left out, in place of the hint. */
  more?: string;
}

/** Whole entries within a budget, and a last line that counts the rest. */
export function fitEntries(entries: readonly string[], omitted: number, options: RenderOptions): string {
  const { budget = 8192, more = renderHint({ kind: "memory.more" }, options) } = options;
  const count = (left: number): string => `[${left} more; ${more}]`;
  const room = budget - byteLength(count(entries.length + omitted)) - 1;
  const fitted = fitLines(entries, room).items;
  const kept = fitted.length > 0 ? fitted : entries.slice(0, 1).map((entry) => clip(entry, room));
  const left = entries.length - kept.length + omitted;
  return [...kept, ...(left > 0 ? [count(left)] : [])].join("\n");
}
