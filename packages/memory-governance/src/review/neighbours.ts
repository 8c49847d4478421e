import {
  closenessOf,
  type Gist,
  gistOf,
  lookupTerms,
  mayAgree,
  type Relation,
  relate,
  termsToSpare,
} from "../english/relation.ts";
import type { SearchIndex } from "../recall/search-index.ts";
import { type Content, isLive, type MemoryRecord } from "../record/record.ts";
import { overlaps } from "../record/scope.ts";

/** A stored record, and how a claim bears on it. */
export interface Neighbour {
  record: MemoryRecord;
  relation: Relation;
}

/** The records in force that a claim may contradict, and others on the same subject, closest first. */
export interface Related {
  conflicts: MemoryRecord[];
  similar: MemoryRecord[];
}

const MAX_COMPARED = 40;
const MAX_SHOWN = 3;
/** Fitted with bench/memory-quality.mjs. A needless wait costs less than a contradiction in force. */
const SAME_SUBJECT = 0.25;

// A bulk approval compares each record many times over.
const gists = /* @__PURE__ */ new WeakMap<MemoryRecord, Gist>();

export function gistOfRecord(record: MemoryRecord): Gist {
  const gist = gists.get(record) ?? gistOf(record.claim);
  gists.set(record, gist);
  return gist;
}

/** Those of the records that a claim bears on, closest first. */
export function compareWith(gist: Gist, records: readonly MemoryRecord[]): Neighbour[] {
  const compared = records.flatMap((record) => {
    const other = gistOfRecord(record);
    const closeness = closenessOf(gist, other);
    const relation: Relation | undefined = relate(gist, other) ?? (closeness >= SAME_SUBJECT ? "concerns" : undefined);
    return relation ? [{ record, relation, closeness }] : [];
  });
  const rank = ({ relation, closeness }: (typeof compared)[number]): number =>
    closeness + Number(relation !== "concerns");
  return compared.sort((a, b) => rank(b) - rank(a)).map(({ record, relation }) => ({ record, relation }));
}

/** The records of any status that a claim bears on, closest first. */
export function neighboursOf(
  index: SearchIndex,
  content: Pick<Content, "claim" | "scope"> & { id?: string },
): Neighbour[] {
  const gist = gistOf(content.claim);
  // A common word is in thousands of records, so nothing is made for each posting.
  const shared = new Map<MemoryRecord, { weight: number; lastGroup: number }>();
  lookupTerms(gist).forEach(({ terms, weight }, group) => {
    for (const term of terms) {
      for (const { record, exact } of index.lookUp(term)) {
        if (!exact) continue;
        const known = shared.get(record);
        if (!known) shared.set(record, { weight, lastGroup: group });
        else if (known.lastGroup !== group) {
          known.weight += weight;
          known.lastGroup = group;
        }
      }
    }
  });
  const best: Array<{ record: MemoryRecord; rank: number }> = [];
  shared.forEach(({ weight }, record) => {
    // The share of a record's words that match counts, so that a short rule is not crowded out by long ones.
    const rank = (weight * weight) / (record.claim.length + 10);
    if (rank <= (best[MAX_COMPARED - 1]?.rank ?? -1)) return;
    if (record.id === content.id || !overlaps(record.scope, content.scope)) return;
    best.splice(best.findLastIndex((each) => each.rank >= rank) + 1, 0, { record, rank });
    if (best.length > MAX_COMPARED) best.pop();
  });
  const likeliest = best.map(({ record }) => record);
  return compareWith(gist, likeliest);
}

/** Makes a function that gives those of `records` which say what one of them says. It is for asking of many. */
export function repeatFinder(records: readonly MemoryRecord[]): (record: MemoryRecord) => MemoryRecord[] {
  const holders = new Map<string, MemoryRecord[]>();
  for (const record of records) {
    for (const term of gistOfRecord(record).stances.keys()) {
      const holding = holders.get(term) ?? [];
      holding.push(record);
      holders.set(term, holding);
    }
  }
  return (record) => {
    const gist = gistOfRecord(record);
    // A repeat lacks few of the terms, so it has at least one of the rarest.
    const byRarity = [...gist.stances.keys()]
      .map((term) => holders.get(term) ?? [])
      .sort((a, b) => a.length - b.length);
    return [...new Set(byRarity.slice(0, termsToSpare(gist) + 1).flat())].filter((other) => {
      const theirs = gistOfRecord(other);
      return other !== record && mayAgree(gist, theirs) && relate(gist, theirs) === "repeats";
    });
  };
}

export function relatedAmong(neighbours: readonly Neighbour[]): Related {
  const those = (...relations: Relation[]): MemoryRecord[] =>
    neighbours
      .filter(({ record, relation }) => isLive(record) && relations.includes(relation))
      .slice(0, MAX_SHOWN)
      .map(({ record }) => record);
  return { conflicts: those("opposes", "differs"), similar: those("repeats", "resembles", "concerns") };
}
