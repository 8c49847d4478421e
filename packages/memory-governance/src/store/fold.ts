import { readEnforcement } from "../english/enforcement.ts";
import { MAX_LIST, newEvidence, withChanges } from "../record/content.ts";
import { isLive, type MemoryRecord } from "../record/record.ts";
import type { MemoryEvent } from "./events.ts";

/** Events with each after its parents, and otherwise by time and id, so that file order plays no part. */
export function causalOrder(events: readonly MemoryEvent[]): readonly MemoryEvent[] {
  if (events.length < 2) return events;
  const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  const waiting = events.toSorted((a, b) => compare(a.at, b.at) || compare(a.id, b.id));
  const unplaced = new Set(events.map(({ id }) => id));
  const ordered: MemoryEvent[] = [];
  while (waiting.length > 0) {
    const ready = waiting.findIndex(({ parents }) => !parents.some((parent) => unplaced.has(parent)));
    // Only a hand-edited log can have a cycle; its earliest event goes first.
    for (const event of waiting.splice(Math.max(0, ready), 1)) {
      unplaced.delete(event.id);
      ordered.push(event);
    }
  }
  return ordered;
}

function mark(record: MemoryRecord, event: MemoryEvent & { type: "marked" }): MemoryRecord {
  const { status, by, reason, successor } = event;
  // Upkeep that ran beside a person's verdict must not undo it.
  if (status === "expired" && record.status !== "candidate") return record;
  if (status === "stale" && record.status !== "active") return record;
  if (status === "contested" && !isLive(record)) return record;
  const isVerdict = status !== "stale" && status !== "contested";
  return {
    ...record,
    status,
    successor,
    reasons: reason ? [reason] : [],
    reviewed: record.reviewed || (by === "person" && status === "active"),
    updatedAt: event.at,
    ...(isVerdict && { request: undefined, deferredUntil: undefined }),
  };
}

function step(record: MemoryRecord, event: MemoryEvent): MemoryRecord {
  switch (event.type) {
    case "revised":
      return { ...withChanges(record, event.changes), id: record.id, status: record.status, updatedAt: event.at };
    case "marked":
      return mark(record, event);
    case "reinforced":
      return {
        ...record,
        evidence: [...record.evidence, ...newEvidence(record.evidence, event.evidence)].slice(0, MAX_LIST),
        // New evidence closes a quarter of the gap to 1.
        confidence: Math.round(record.confidence * 75 + 25) / 100,
        reinforcements: record.reinforcements + 1,
      };
    case "deferred":
      return { ...record, deferredUntil: event.until };
    case "requested":
      return { ...record, request: { action: event.action, reason: event.reason, channel: event.by } };
    case "dismissed":
      return { ...record, request: undefined };
    case "undone":
      return { ...record, updatedAt: event.at };
    case "shared":
      return { ...record, shared: true };
    default:
      return record;
  }
}

/** One record's state from its events, in any order. There is none once it is purged, or if its first event is lost. */
export function foldRecord(events: readonly MemoryEvent[]): MemoryRecord | undefined {
  if (events.some(({ type }) => type === "purged")) return undefined;
  const undone = new Set(events.flatMap((event) => (event.type === "undone" ? event.events : [])));
  const ordered = causalOrder(events).filter(({ id }) => !undone.has(id));
  const first = ordered.find((event) => event.type === "created");
  if (!first) return undefined;
  const { content, by, status } = first;
  return ordered.reduce<MemoryRecord>(step, {
    id: first.record,
    claim: content.claim,
    status,
    kind: content.kind,
    ruleType: content.ruleType,
    tags: content.tags,
    topic: content.topic,
    scope: content.scope,
    confidence: content.confidence,
    evidence: content.evidence,
    anchors: content.anchors,
    exceptions: content.exceptions,
    ...(content.when && { when: content.when }),
    ...(content.decision && { decision: content.decision }),
    // A record from an earlier release has only its words.
    enforces: content.enforces ?? readEnforcement(content),
    reviewAt: content.reviewAt,
    provenance: { ...first.source, channel: by },
    createdAt: first.at,
    updatedAt: first.at,
    reviewed: status === "active" && (by === "person" || by === "shared"),
    reasons: first.reasons ?? [],
    reinforcements: 0,
    supersedes: first.supersedes ?? [],
    corrects: first.corrects,
    shared: false,
  });
}
