import { clip, clipWords, oneLine, type searchTerms, splitWords, toTerm } from "@x/core/internal";
import type { Ranked } from "./rank.ts";

/** Why a turn was found. */
export interface Match {
  /** Higher is better. Comparable only within one search. */
  score: number;
  /** The query's words that it holds, in any form. */
  matched: string[];
  /** The reasons in words. */
  why: string;
  /** The part of its text with the most of those words, on one line. */
  snippet: string;
}

const WINDOW = 240;

function snippetOf(text: string, places: Array<{ at: number; term: string }>): string {
  let start = 0;
  let most = 0;
  for (const [index, { at }] of places.entries()) {
    const near = places.slice(index, index + 24).filter((place) => place.at < at + WINDOW - 80);
    const count = new Set(near.map((place) => place.term)).size;
    if (count > most) [start, most] = [at, count];
  }
  if (start < 80 || text.length <= WINDOW) return clipWords(oneLine(text.slice(0, 8 * WINDOW)), WINDOW);
  const lead = text.slice(start - 60, start).replace(/^\S*\s|^[\udc00-\udfff]/, "");
  return clipWords(`…${oneLine(lead + text.slice(start, start + 8 * WINDOW))}`, WINDOW);
}

/** Gives the function that explains each hit of a query. `split` turns text into terms. */
export function createExplainer(query: string, split: typeof searchTerms): (ranked: Ranked, text: string) => Match {
  const words = new Map(splitWords(query.slice(0, 8000)).map((word) => [toTerm(word), word]));
  return ({ score, near, dated }, text) => {
    const places: Array<{ at: number; term: string }> = [];
    for (const { 0: run, index } of text.matchAll(/[\p{L}\p{N}\p{M}_]{1,64}/gu)) {
      for (const term of split(run)) if (words.has(term)) places.push({ at: index, term });
    }
    const held = new Set<string | null>(places.map((place) => place.term));
    const matched = [...words].flatMap(([term, word]) => (held.has(term) ? word : []));
    const reasons = [
      matched.length > 0 && `has ${clip(matched.join(", "), 160)}`,
      near && "next to a match",
      dated && "written around that date",
    ];
    const why = reasons.filter(Boolean).join("; ") || "has a word that begins alike";
    return { score, matched, why, snippet: snippetOf(text, places.slice(0, 400)) };
  };
}
