import { type Bounded, bound, type Checked, checkAnchors } from "@x/core/internal";
import { isLive, type MemoryRecord } from "../record/record.ts";
import { isFinding } from "../review/findings.ts";
import { asOf, type Store } from "../store/store.ts";
import { checkFilter, exclusion, type Filter, parseQuery } from "./filters.ts";
import { byImportance, newestFirst } from "./importance.ts";
import { type Match, matchAll, partsOf, type ScoreParts, termsOf } from "./score.ts";
import { createSearchIndex } from "./search-index.ts";

/** A record with its anchors checked against this worktree. */
export type CheckedRecord = MemoryRecord & Checked;

/** One answer to a query. */
export interface Recalled extends CheckedRecord {
  /** 0 if the query was a filter alone. */
  score: number;
  /** Reasons for care. */
  marks: Array<"contested" | "stale" | "unreviewed" | "low confidence" | "review overdue">;
  /** With `explain`. */
  explanation?: { matched: string[]; parts: ScoreParts };
}

/** A record that shares words with the query and was left out. Its claim is given only if it is in force here. */
export interface NearMiss {
  id: string;
  claim?: string;
  matched: string[];
  reason: string;
}

/** The answers, best first. */
export interface Recall extends Bounded<Recalled> {
  /** With `explain`. */
  nearMisses?: NearMiss[];
}

/** Options of `recall`. */
export interface RecallOptions extends Filter {
  /** 10 by default. */
  limit?: number;
  explain?: boolean;
}

const WEAK_SHARE = 0.25;

export async function checked(store: Store, record: MemoryRecord, round?: object): Promise<CheckedRecord> {
  return { ...record, ...(await checkAnchors(record.anchors, store.options.resolveAnchor, round)) };
}

export function marksOf(record: MemoryRecord, now?: Date): Recalled["marks"] {
  const { status, confidence, reviewAt } = record;
  const marks: Recalled["marks"] = [];
  if (status === "contested" || status === "stale" || status === "unreviewed") marks.push(status);
  if (isFinding(record)) marks.push("unreviewed");
  if (confidence < 0.5) marks.push("low confidence");
  if (now && status === "active" && reviewAt <= now.toISOString()) marks.push("review overdue");
  return marks;
}

/** The records that pass a filter, newest first. Daily notes are listed only when their status is asked for. */
export function listRecords(store: Store, filter: Filter): MemoryRecord[] {
  checkFilter(filter);
  const now = store.now();
  const branch = store.branch();
  const notes = filter.status?.includes("unreviewed") ? store.notes.read() : [];
  const all = [...store.records().map((record) => asOf(record, now)), ...notes];
  return newestFirst(all.filter((record) => !exclusion(record, filter, branch)));
}

type Miss = { match: Match; reason: string; visible: boolean };

/** Matches that answer the query, best first, and those that do not. */
export function rank(store: Store, terms: Map<string, string>, filter: Filter): { hits: Match[]; misses: Miss[] } {
  const notes = store.notes.read();
  const noteIndex = createSearchIndex();
  noteIndex.update(notes);
  const now = store.now();
  const branch = store.branch();
  const passing: Match[] = [];
  const misses: Miss[] = [];
  let best = 0;
  for (const match of matchAll([store.index(), noteIndex], terms, store.records().length + notes.length)) {
    match.record = asOf(match.record, now);
    const isAskedFor = !filter.status && isFinding(match.record) && !match.record.corrects;
    const reason = exclusion(match.record, isAskedFor ? { ...filter, status: ["candidate"] } : filter, branch);
    if (reason) misses.push({ match, reason, visible: false });
    else if (match.incidental) misses.push({ match, reason: "it shares too little of the query", visible: true });
    else {
      passing.push(match);
      best = Math.max(best, match.score);
    }
  }
  const hits: Match[] = [];
  for (const match of passing) {
    if (match.score >= best * WEAK_SHARE) hits.push(match);
    else misses.push({ match, reason: "it scores far below the best answer", visible: true });
  }
  const later = (a: Match, b: Match): number => (a.record.updatedAt > b.record.updatedAt ? -1 : 1);
  const tie = (a: Match, b: Match): number =>
    a.record.updatedAt === b.record.updatedAt ? (a.record.id < b.record.id ? -1 : 1) : later(a, b);
  return { hits: hits.sort((a, b) => b.score - a.score || tie(a, b)), misses };
}

function nearMiss({ match: { record, words }, reason, visible }: Miss): NearMiss {
  return { id: record.id, ...(visible && isLive(record) && { claim: record.claim }), matched: words, reason };
}

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

export async function recall(store: Store, query: string, options: RecallOptions): Promise<Recall> {
  const { limit = 10, explain, ...given } = options;
  const now = store.now();
  const parsed = parseQuery(query, now);
  const filter = {
    ...parsed.filter,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  };
  checkFilter(filter);
  const round = {};
  const answer = async (record: MemoryRecord, score: number): Promise<Recalled> => ({
    ...(await checked(store, record, round)),
    score: rounded(score),
    marks: marksOf(record, now),
  });
  const items: Recalled[] = [];
  if (!parsed.words.trim()) {
    const listed = bound(Object.values(filter).some(Boolean) ? byImportance(listRecords(store, filter)) : [], limit);
    for (const record of listed.items) items.push(await answer(record, 0));
    return { items, omitted: listed.omitted, ...(explain && { nearMisses: [] }) };
  }
  const terms = termsOf(parsed.words);
  const { hits, misses } = rank(store, terms, filter);
  const shown = bound(hits, limit);
  for (const match of shown.items) {
    const parts = Object.fromEntries(
      Object.entries(partsOf(match, terms.size)).map(([name, value]) => [name, rounded(value)]),
    );
    const explanation = { matched: match.words, parts: parts as unknown as ScoreParts };
    items.push({ ...(await answer(match.record, match.score)), ...(explain && { explanation }) });
  }
  if (!explain) return { items, omitted: shown.omitted };
  const nearest = misses.sort((a, b) => b.match.score - a.match.score).slice(0, 5);
  return { items, omitted: shown.omitted, nearMisses: nearest.map(nearMiss) };
}
