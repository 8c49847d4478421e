// What a model found in past conversations: which of it asks for a person's time, and in what order.
import type { Evidence, MemoryRecord } from "../record/record.ts";

/** How many findings are in the inbox at a time. The next come up as these are answered. */
export const MAX_FINDINGS_SHOWN = 10;
const WORTH_A_REVIEW = 0.6;

/** A model's rating from 1 to 3, as a confidence. */
export function confidenceOf(worth = 2): number {
  if (worth >= 3) return 0.8;
  return worth >= 2 ? WORTH_A_REVIEW : 0.4;
}

/** Whether a piece of evidence is a message of a past conversation. */
export const isMessage = ({ kind, lines }: Evidence): boolean =>
  Boolean(lines) && (kind === "quote" || kind === "note");

/** Whether it was found in a past conversation, and nobody has ruled on it. */
export function isFinding({ status, provenance, evidence }: MemoryRecord): boolean {
  return status === "candidate" && provenance.channel === "consolidation" && evidence.some(isMessage);
}

const quotesOf = ({ evidence }: MemoryRecord): Evidence[] => evidence.filter(({ kind }) => kind === "quote");

/** In how many messages the user said it. */
export function timesSaid(record: MemoryRecord): number {
  const quotes = quotesOf(record);
  // A sentence that was noted as it was typed has no line, and is in the transcript too.
  const placed = quotes.filter(({ lines }) => lines).map(({ ref, lines }) => `${ref}:${lines}`);
  return new Set(placed).size || Math.min(quotes.length, 1);
}

/** When it last came up, in milliseconds. The user's words count before the agent's. */
export function lastSaidAt(record: MemoryRecord): number {
  const quotes = quotesOf(record);
  const times = (quotes.length > 0 ? quotes : record.evidence).map(({ at = "" }) => Date.parse(at) || 0);
  return Math.max(0, ...times);
}

/** Whether a finding asks for review. One that does not is still found by recall, and moves up when it recurs. */
export function asksForReview(record: MemoryRecord): boolean {
  const { evidence, confidence, corrects, supersedes } = record;
  if (corrects || supersedes.length > 0) return true;
  const conversations = new Set(evidence.map(({ ref }) => ref)).size;
  // One task often spans two conversations, so what a model took for a detail of it must come up in a third.
  if (confidence < WORTH_A_REVIEW) return conversations > 2;
  return conversations > 1 || timesSaid(record) > 0;
}

/** What the user said comes first, above all what they said twice; then what a model rated highest; then the latest. */
export function byClaimOnAttention(a: MemoryRecord, b: MemoryRecord): number {
  const said = (record: MemoryRecord): number =>
    Math.min(timesSaid(record), record.confidence >= WORTH_A_REVIEW ? 2 : 1);
  return said(b) - said(a) || b.confidence - a.confidence || lastSaidAt(b) - lastSaidAt(a);
}
