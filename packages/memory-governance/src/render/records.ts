import { type Bounded, type Checked, clip, fitText, oneLine, plural } from "@x/core/internal";
import { describeEnforcement } from "../enforce/enforcement.ts";
import type { Uses } from "../enforce/uses.ts";
import { renderHint } from "../hints.ts";
import type { Recall, Recalled } from "../recall/recall.ts";
import { type MemoryRecord, shortId } from "../record/record.ts";
import { describeScope } from "../record/scope.ts";
import type { MemoryEvent } from "../store/events.ts";
import { evidenceLines, fitEntries, indented, type RenderOptions, renderRecordLine } from "./lines.ts";

/** Records, one on each line. */
export function renderList({ items, omitted }: Bounded<MemoryRecord>, options: RenderOptions = {}): string {
  const entries = items.map((record) => `- ${renderRecordLine(record)}`);
  return items.length + omitted === 0 ? "No records." : fitEntries(entries, omitted, options);
}

function recalledEntry(item: Recalled): string {
  const line = `- ${renderRecordLine(item)}`;
  if (!item.explanation) return line;
  const { matched, parts } = item.explanation;
  const factors = Object.entries(parts).map(([name, value]) => `${name} ${value}`);
  const details = [
    `matched: ${matched.join(", ")}`,
    `score ${item.score} = ${factors.join(" x ")}`,
    [item.kind, `from ${item.provenance.channel}`, item.freshness, ...item.marks].join(", "),
    ...item.evidence.slice(0, 3).flatMap((evidence) => evidenceLines(evidence, 3)),
  ];
  return [line, ...indented(details)].join("\n");
}

/** The answers to a query, with their reasons and near misses if they were explained. */
export function renderRecall({ items, omitted, nearMisses = [] }: Recall, options: RenderOptions = {}): string {
  const { budget = 8192 } = options;
  const misses = nearMisses.map(({ id, claim, matched, reason }) =>
    oneLine(`- ${shortId(id)}${claim ? ` "${clip(claim, 80)}"` : ""} matched ${matched.join(", ")}, but ${reason}`),
  );
  const tail = misses.length > 0 ? fitText(`\nLeft out:\n${misses.join("\n")}`, Math.min(1024, budget / 4)) : "";
  const room = { ...options, budget: budget - Buffer.byteLength(tail) };
  return (
    (items.length + omitted === 0
      ? "Nothing in memory matches."
      : fitEntries(items.map(recalledEntry), omitted, room)) + tail
  );
}

/** One step of a record's history, in words. */
export function describeEvent(event: MemoryEvent): string {
  switch (event.type) {
    case "created":
      return `created as ${event.status}: ${event.content.claim}`;
    case "revised":
      return event.changes.claim
        ? `revised: ${event.changes.claim}`
        : `revised ${Object.keys(event.changes).join(", ")}`;
    case "marked":
      return `${event.status}${event.successor ? `, see ${shortId(event.successor)}` : ""}${event.reason ? `: ${event.reason}` : ""}`;
    case "requested":
      return `asked to ${event.action} it: ${event.reason}`;
    case "undone":
      return "the answer before was undone";
    case "deferred":
      return `deferred until ${event.until.slice(0, 10)}`;
    default:
      return event.type;
  }
}

function describeUses({ stops, reminders, lastStopAt, lastReminderAt }: Uses): string {
  const last = (at: string | undefined): string => (at ? `, last on ${at.slice(0, 10)}` : "");
  return `${plural(stops, "stop")}${last(lastStopAt)}; ${plural(reminders, "reminder")}${last(lastReminderAt)}`;
}

/** Everything about one record, and its history if that is given. */
export function renderRecord(
  record: MemoryRecord & Partial<Checked> & { history?: readonly MemoryEvent[]; uses?: Uses },
  options: RenderOptions = {},
): string {
  const { budget = 16_384, more = renderHint({ kind: "memory.whole", id: record.id }, options) } = options;
  const { provenance, history = [], request } = record;
  const fields: Array<[string, string | undefined]> = [
    ["status", [record.status, ...record.reasons].join("; ")],
    ["warning", record.warning],
    ["kind", [record.kind, record.ruleType].filter(Boolean).join(", ")],
    ["scope", describeScope(record.scope) || "project"],
    ["topic", record.topic],
    ["tags", record.tags.join(", ")],
    ["except", record.exceptions.join("; ")],
    ["applies to", [...(record.when?.words ?? []), ...(record.when?.commands ?? [])].join(", ")],
    ["enforces", describeEnforcement(record.enforces).join("; ") || "nothing"],
    ["used", record.uses && describeUses(record.uses)],
    ["confidence", String(record.confidence)],
    ["from", [provenance.channel, provenance.ref, provenance.conversation].filter(Boolean).join(", ")],
    ["review", `${record.reviewed ? "reviewed" : "not reviewed"}, due ${record.reviewAt.slice(0, 10)}`],
    ["anchors", record.anchors.map(({ target }) => target).join(", ")],
    ["freshness", record.anchors.length > 0 ? record.freshness : undefined],
    ["supersedes", record.supersedes.map(shortId).join(", ")],
    ["successor", record.successor && shortId(record.successor)],
    ["request", request && `${request.action}: ${request.reason}`],
    ["shared", record.shared ? "yes" : undefined],
  ];
  const lines = [
    ...fields.flatMap(([name, value]) => (value ? [`${name}: ${oneLine(value)}`] : [])),
    ...record.evidence.flatMap((evidence) => evidenceLines(evidence, 40)),
    ...(history.length > 0 ? ["history:"] : []),
    ...indented(
      history.map(
        (event) => `${event.at.slice(0, 16).replace("T", " ")} ${event.by}: ${oneLine(describeEvent(event))}`,
      ),
    ),
  ];
  return fitText([`${record.id}  ${oneLine(record.claim)}`, ...indented(lines)].join("\n"), budget, more);
}
