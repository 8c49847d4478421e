import { splitWords, toTerm } from "@x/core/internal";
import type { MemoryRecord } from "../record/record.ts";
import type { SearchIndex } from "./search-index.ts";
import { isCommonTerm } from "./terms.ts";

/** The factors of a score, which is their product. */
export interface ScoreParts {
  /** The matched terms' weights: rare terms, tags and topics count for more, and a long claim for less. */
  text: number;
  /** Grows with the share of the query that matched. */
  coverage: number;
  confidence: number;
  /** Below 1 for a contested or stale record, or a daily note. */
  standing: number;
}

/** A record that shares a term with the query. */
export interface Match {
  record: MemoryRecord;
  /** The query's words that it holds. */
  words: string[];
  score: number;
  /** The summed weights of its terms. */
  weight: number;
  /** How many of the query's telling terms it holds. */
  telling: number;
  /** Whether it shares too little with the query to be an answer. */
  incidental: boolean;
}

const MAX_TERMS = 64;
const STANDING: Partial<Record<MemoryRecord["status"], number>> = { contested: 0.8, stale: 0.6, unreviewed: 0.6 };

/** A query's terms, each with the word that gave it. */
export function termsOf(query: string): Map<string, string> {
  const terms = new Map<string, string>();
  for (const word of splitWords(query.slice(0, 8192))) {
    const term = toTerm(word);
    if (term && !terms.has(term) && terms.size < MAX_TERMS) terms.set(term, word);
  }
  return terms;
}

export function partsOf({ record, weight, words }: Match, termCount: number): ScoreParts {
  return {
    text: weight / (0.75 + record.claim.length / 400),
    coverage: 0.5 + (0.5 * words.length) / termCount,
    confidence: 0.5 + record.confidence / 2,
    standing: STANDING[record.status] ?? 1,
  };
}

/** Scores every record that shares a term with the query. `total` is the number of records in the indexes. */
export function matchAll(indexes: readonly SearchIndex[], terms: ReadonlyMap<string, string>, total: number): Match[] {
  const matches = new Map<MemoryRecord, Match>();
  let asked = 0;
  for (const [term, word] of terms) {
    const common = isCommonTerm(term);
    // Unspaced text gives a pair of characters at each position, so a word there is worth two terms.
    if (!common) asked += /[\u0e00-\u0e7f\u3040-\ud7af]/.test(term) ? 0.5 : 1;
    const lists = indexes.map((index) => index.lookUp(term));
    const holders = lists.reduce((sum, list) => sum + list.length, 0);
    const rarity = Math.log(2 + (total - holders + 0.5) / (holders + 0.5)) * (common ? 0.25 : 1);
    for (const list of lists) {
      for (const { record, labelled, exact } of list) {
        if (common && !exact) continue;
        let match = matches.get(record);
        if (!match) {
          match = { record, words: [], score: 0, weight: 0, telling: 0, incidental: false };
          matches.set(record, match);
        }
        match.words.push(word);
        match.weight += rarity * (labelled ? 1.5 : 1) * (exact ? 1 : 0.5);
        if (!common) match.telling += labelled && exact ? 2 : exact ? 1 : 0.75;
      }
    }
  }
  for (const match of matches.values()) {
    const { text, coverage, confidence, standing } = partsOf(match, terms.size);
    match.score = text * coverage * confidence * standing;
    match.incidental = asked === 0 ? match.words.length < terms.size : match.telling < Math.min(1.75, asked / 3);
  }
  return [...matches.values()];
}
