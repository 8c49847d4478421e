import { isLive, type MemoryRecord } from "../record/record.ts";
import { readInbox } from "../review/inbox.ts";
import { asOf, type Store } from "../store/store.ts";

/** Counts over this project's memory and the global one. All but `byStatus` count records in force. */
export interface MemoryStats {
  records: number;
  inbox: number;
  notes: number;
  topics: number;
  anchored: number;
  shared: number;
  byStatus: Record<string, number>;
  byKind: Record<string, number>;
  byScope: Record<string, number>;
  /** The folder of the project's log and projections. */
  dir?: string;
}

function tally(records: readonly MemoryRecord[], nameOf: (record: MemoryRecord) => string): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of records.map(nameOf).sort()) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

export async function gatherStats(store: Store): Promise<MemoryStats> {
  const now = store.now();
  const all = store.records().map((record) => asOf(record, now));
  const live = all.filter(isLive);
  return {
    records: live.length,
    inbox: (await readInbox(store, { limit: 0 })).omitted,
    notes: store.notes.read().length,
    topics: new Set(live.map(({ topic }) => topic)).size,
    anchored: live.filter(({ anchors }) => anchors.length > 0).length,
    shared: live.filter(({ shared }) => shared).length,
    byStatus: tally(all, ({ status }) => status),
    byKind: tally(live, ({ kind }) => kind),
    byScope: tally(live, ({ scope }) => scope.level),
    dir: store.project.forReading(),
  };
}
