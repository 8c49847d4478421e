import type { SearchIndex } from "../recall/search-index.ts";
import { type Content, isLive, type MemoryRecord } from "../record/record.ts";
import { overlaps } from "../record/scope.ts";
import { type Gist, gistOf, lookupTerms, type Relation, relate } from "./relation.ts";

/** A stored record, and how a claim bears on it. */
export interface Neighbour {
  record: MemoryRecord;
  relation: Relation;
}

/** The records in force that a claim may contradict, and those that it nearly repeats. */
export interface Related {
  conflicts: MemoryRecord[];
  similar: MemoryRecord[];
}

const MAX_COMPARED = 40;
const MAX_SHOWN = 3;

// A bulk approval compares each record many times over.
const gists = /* @__PURE__ */ new WeakMap<MemoryRecord, Gist>();

export function gistOfRecord(record: MemoryRecord): Gist {
  const gist = gists.get(record) ?? gistOf(record.claim);
  gists.set(record, gist);
  return gist;
}

/** The records of any status that a claim bears on, closest first. */
export function neighboursOf(
  index: SearchIndex,
  content: Pick<Content, "claim" | "scope"> & { id?: string },
): Neighbour[] {
  const gist = gistOf(content.claim);
  const counts = new Map<MemoryRecord, number>();
  for (const term of lookupTerms(gist)) {
    for (const { record, exact } of index.lookUp(term)) if (exact) counts.set(record, (counts.get(record) ?? 0) + 1);
  }
  // The share of a record's words that match counts, so that a short rule is not crowded out by long ones.
  return [...counts]
    .filter(([record]) => record.id !== content.id && overlaps(record.scope, content.scope))
    .map(([record, count]) => ({ record, closeness: (count * count) / (record.claim.length + 10) }))
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, MAX_COMPARED)
    .flatMap(({ record }) => {
      const relation = relate(gist, gistOfRecord(record));
      return relation ? [{ record, relation }] : [];
    });
}

export function relatedAmong(neighbours: readonly Neighbour[]): Related {
  const those = (...relations: Relation[]): MemoryRecord[] =>
    neighbours
      .filter(({ record, relation }) => isLive(record) && relations.includes(relation))
      .slice(0, MAX_SHOWN)
      .map(({ record }) => record);
  return { conflicts: those("opposes", "differs"), similar: those("repeats", "resembles") };
}
