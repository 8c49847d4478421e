import { type Bounded, clip, oneLine } from "@x/core/internal";
import { describeEnforcement } from "../enforce/enforcement.ts";
import { renderHint } from "../hints.ts";
import { type MemoryRecord, shortId } from "../record/record.ts";
import { describeScope } from "../record/scope.ts";
import { isFinding } from "../review/findings.ts";
import type { InboxItem } from "../review/inbox.ts";
import type { Outcome } from "../review/outcome.ts";
import { evidenceLines, fitEntries, indented, type RenderOptions, renderRecordLine } from "./lines.ts";

const labelled = (label: string, records: readonly MemoryRecord[]): string[] =>
  records.map((record) => `${label}: ${clip(renderRecordLine(record), 400)}`);

/** What approving and rejecting an item would do, in a few words each, for a dialog's buttons. */
export function choicesFor({ needs, request }: InboxItem): { approve: string; reject: string } {
  if (needs === "candidate") return { approve: "approve", reject: "reject" };
  if (request) return { approve: `${request.action} it`, reject: "keep it" };
  return { approve: "still holds", reject: "retire it" };
}

function decisionLines({ decision }: MemoryRecord): string[] {
  if (!decision) return [];
  const { question, alternatives, reason, maker } = decision;
  return [
    `question: ${question}`,
    ...alternatives.map((alternative) => `instead of: ${alternative}`),
    ...(reason ? [`because: ${reason}`] : []),
    `chosen by: ${maker === "human" ? "you" : "the agent"}`,
  ];
}

/** One inbox item with all that approving it would put in force, its evidence and any conflict. */
export function renderInboxItem(item: InboxItem): string {
  const about = [
    item.needs,
    item.decision ? "decision" : item.kind,
    item.timesSaid > 1 ? `you said it ${item.timesSaid} times` : "",
    describeScope(item.scope),
    item.topic === "general" ? "" : `topic ${item.topic}`,
    // A finding's evidence names its messages.
    isFinding(item) ? "" : `from ${item.provenance.channel}${item.provenance.ref ? ` (${item.provenance.ref})` : ""}`,
  ];
  const details = [
    oneLine(about.filter(Boolean).join(", ")),
    ...decisionLines(item),
    ...item.exceptions.map((exception) => `except: ${oneLine(exception)}`),
    ...(item.when?.commands ? [`applies to: ${oneLine(item.when.commands.join(", "))}`] : []),
    ...describeEnforcement(item.enforces).map((line) => `enforces: ${line}`),
    ...item.anchors.map(({ target }) => `anchor: ${oneLine(target)}`),
    ...(item.reasons.length > 0 ? [`why it waits: ${oneLine(item.reasons.join("; "))}`] : []),
    ...item.evidence.slice(0, 3).flatMap((evidence) => evidenceLines(evidence, 6)),
    ...(item.evidence.length > 3 ? [`evidence: ${item.evidence.length - 3} more`] : []),
    ...labelled("replaces", item.replaces),
    ...labelled("may contradict", item.conflicts),
    ...labelled("is close to", item.similar),
  ];
  return [`${shortId(item.id)}  ${oneLine(item.claim)}`, ...indented(details)].join("\n");
}

/** A page of the inbox. */
export function renderInbox({ items, omitted }: Bounded<InboxItem>, options: RenderOptions = {}): string {
  return items.length + omitted === 0
    ? "The inbox is empty."
    : fitEntries(items.map(renderInboxItem), omitted, options);
}

/** What became of a proposal. For a claim that was saved unasked, this is the notice, and it names the undo. */
export function renderOutcome(
  { outcome, record, reasons, conflicts, similar }: Outcome,
  options: RenderOptions = {},
): string {
  const id = record ? shortId(record.id) : "";
  const claim = clip(oneLine(record?.claim ?? ""), 300);
  const why = reasons.join("; ");
  const undo = `\nNobody was asked. To undo: ${renderHint({ kind: "memory.undo", id }, options)}`;
  const enforced = describeEnforcement(record?.enforces).join("; ");
  const stops = enforced && `\nWhat it enforces: ${enforced}.`;
  const head = {
    saved: `Remembered ${id}: ${claim}${stops}${record?.reviewed ? "" : undo}`,
    waiting: `${id} waits in the inbox for a person: ${claim}${stops}\nWhy: ${why}.`,
    duplicate: `Nothing new: ${why}${id && ` (${id})`}.`,
    dropped: `Not saved: ${why}${id && ` (${id})`}.`,
    refused: `Refused: ${why}`,
  }[outcome];
  return [head, ...labelled("It may contradict", conflicts), ...labelled("It is close to", similar)].join("\n");
}

/** A plan's outcomes or their preview: the count of each, then a line for each step. */
export function renderOutcomes(outcomes: readonly Outcome[], options: RenderOptions = {}): string {
  const counts = (["saved", "waiting", "duplicate", "dropped", "refused"] as const)
    .map((name) => [outcomes.filter(({ outcome }) => outcome === name).length, name] as const)
    .flatMap(([count, name]) => (count > 0 ? [`${count} ${name}`] : []));
  const lines = outcomes.map(({ outcome, record, reasons }) => {
    const claim = outcome !== "dropped" && record ? ` ${clip(oneLine(record.claim), 160)}` : "";
    return `- ${outcome}:${claim}${reasons.length > 0 ? ` (${reasons.join("; ")})` : ""}`;
  });
  return fitEntries([counts.join(", ") || "Nothing to do.", ...lines], 0, options);
}
