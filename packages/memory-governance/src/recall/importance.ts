import type { Kind, MemoryRecord } from "../record/record.ts";

const KIND_WEIGHT: Record<Kind, number> = {
  correction: 4,
  instruction: 4,
  failure_shield: 3,
  preference: 3,
  workflow: 2.5,
  limitation: 2.5,
  project_state: 2,
  knowledge: 1.5,
};
const NEWEST = 3;

function importanceOf({ kind, confidence, reinforcements, status, scope, provenance }: MemoryRecord): number {
  const theirOwn = provenance.channel === "person" || provenance.channel === "user";
  const standing = status === "active" ? 0 : status === "contested" ? -1 : -3;
  // A path-scoped rule is also told when its file is touched, so it needs the standing prompt less.
  return (
    KIND_WEIGHT[kind] +
    2 * confidence +
    Math.min(reinforcements, 4) / 4 +
    Number(theirOwn) +
    standing -
    (scope.paths ? 1.5 : 0)
  );
}

/** The most recently changed first. Records changed in the same instant keep the reverse of their order. */
export function newestFirst(records: readonly MemoryRecord[]): MemoryRecord[] {
  return records.toReversed().sort((a, b) => (a.updatedAt > b.updatedAt ? -1 : Number(a.updatedAt < b.updatedAt)));
}

/** The most important first, led by the three newest so that what was just remembered is never cut. The clock plays no part. */
export function byImportance(records: readonly MemoryRecord[]): MemoryRecord[] {
  const recent = newestFirst(records);
  const lead = new Set(recent.filter(({ status }) => status === "active").slice(0, NEWEST));
  return recent
    .map((record) => ({ record, weight: importanceOf(record) + (lead.has(record) ? 100 : 0) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ record }) => record);
}

/** Topics with their counts, largest first. */
export function topicsOf(records: readonly MemoryRecord[]): Array<[topic: string, count: number]> {
  const counts = new Map<string, number>();
  for (const { topic } of records) counts.set(topic, (counts.get(topic) ?? 0) + 1);
  return [...counts].sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1));
}
