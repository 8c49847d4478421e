import { WaymarkError } from "@x/core";
import { cleanRemark } from "../record/content.ts";
import { isLive, type MemoryRecord, type Source, shortId } from "../record/record.ts";
import { writtenDownTest } from "../review/instructions.ts";
import type { Outcome } from "../review/outcome.ts";
import { applyStep } from "../review/plan.ts";
import type { Change } from "../store/events.ts";
import { asOf, type Store } from "../store/store.ts";
import { eraseRemnants, noteTombstone } from "./purge.ts";
import { finishPurges } from "./purged-text.ts";

/** What a prune removed. */
export interface Prune {
  expiredCandidates: number;
  /** Days of notes that were deleted. */
  noteDays: number;
  /** Raw memories that were too old or too many. */
  rawMemories: number;
  /** Lines of purged records that a late writer or a restored backup had brought back. */
  erasedLines: number;
}

function findLive(store: Store, id: string, done: string): MemoryRecord {
  const record = store.find(id);
  if (isLive(record)) return record;
  throw new WaymarkError(
    "invalid",
    `${shortId(record.id)} is ${record.status}, and only a record in force can be ${done}.`,
  );
}

export function contest(store: Store, id: string, reason: string, { channel }: Source): MemoryRecord {
  const record = findLive(store, id, "contested");
  if (!reason.trim()) throw new WaymarkError("usage", "Say why the record is in doubt.");
  if (record.status === "contested") return record;
  store.append([{ type: "marked", record: record.id, by: channel, status: "contested", reason: cleanRemark(reason) }]);
  return store.find(record.id);
}

export function retire(store: Store, id: string, reason = ""): MemoryRecord {
  const record = findLive(store, id, "retired");
  store.append([
    { type: "marked", record: record.id, by: "person", status: "deprecated", reason: cleanRemark(reason) },
  ]);
  return store.find(record.id);
}

export function forget(store: Store, id: string): MemoryRecord {
  const record = store.find(id);
  if (record.status === "unreviewed") {
    store.append([noteTombstone(record.id)]);
    store.notes.erase((note) => note.id === record.id);
  } else if (record.status !== "forgotten") {
    store.append([{ type: "marked", record: record.id, by: "person", status: "forgotten" }]);
  }
  return { ...record, status: "forgotten", request: undefined };
}

export function promote(store: Store, id: string, source: Source): Outcome {
  const note = store.find(id);
  if (note.status !== "unreviewed") throw new WaymarkError("invalid", `${shortId(note.id)} is not a daily note.`);
  const evidence = [{ kind: "note" as const, excerpt: note.claim, ref: note.id, at: note.createdAt }];
  return applyStep(store, { action: "add", proposal: { claim: note.claim, evidence }, source });
}

/** Marks active records that are past their review date as stale, and lowers their confidence by a quarter. */
export function decay(store: Store): MemoryRecord[] {
  const now = store.now();
  const due = store.records().filter(({ status, reviewAt }) => status === "active" && reviewAt <= now.toISOString());
  store.append(
    due.flatMap(({ id, confidence }): Change[] => [
      { type: "revised", record: id, by: "consolidation", changes: { confidence: Math.round(confidence * 75) / 100 } },
      { type: "marked", record: id, by: "consolidation", status: "stale", reason: "its review date has passed" },
    ]),
  );
  return due.map(({ id }) => store.find(id));
}

/** Nothing that is reviewed is touched, and no log is rewritten, so this is safe beside writers. */
export function prune(store: Store): Prune {
  const now = store.now();
  const isWrittenDown = writtenDownTest(store.options);
  const expired = store.records().filter((record) => asOf(record, now) !== record || isWrittenDown(record));
  store.append(expired.map(({ id }) => ({ type: "marked", record: id, by: "consolidation", status: "expired" })));
  finishPurges(store);
  return {
    expiredCandidates: expired.length,
    noteDays: store.notes.prune(),
    rawMemories: store.raw.prune(),
    erasedLines: eraseRemnants(store),
  };
}
