import { ASKS, type Corpus } from "./corpus.ts";
import type { Occurrences } from "./gather.ts";
import type { Weights } from "./weights.ts";

export const NEAR = 1;
export const HOLDS = 2;

/** How well each turn and each conversation matches a query's words. */
export interface Scores {
  turns: Float32Array;
  conversations: Float32Array;
  /** For each turn: `HOLDS` a query word, is `NEAR` one, or neither. */
  reach: Uint8Array;
}

const rarity = (found: number, among: number): number => Math.log(1 + (among - found + 0.5) / (found + 0.5));

function scoreConversations(
  corpus: Corpus,
  { turns, weights }: Occurrences,
  share: number,
  scores: Float32Array,
): void {
  const counts = new Float32Array(scores.length);
  const found: number[] = [];
  for (let at = 0; at < turns.length; at++) {
    const session = corpus.sessions[turns[at] as number] as number;
    if (counts[session] === 0) found.push(session);
    counts[session] = (counts[session] as number) + (weights[at] as number);
  }
  const worth = share * rarity(found.length, scores.length);
  for (const session of found) {
    const count = counts[session] as number;
    const size = ((corpus.conversations[session]?.length ?? 0) * scores.length) / corpus.totalLength;
    scores[session] = (scores[session] as number) + (worth * count) / (count + 1.2 * (0.25 + 0.75 * size));
  }
}

/**
 * BM25, in which a message also borrows part of its neighbours' words before they saturate: an answer seldom repeats the
 * words of its question.
 */
export function scoreMatches(corpus: Corpus, matches: Occurrences[], w: Weights): Scores {
  const { lengths, before, after, traits } = corpus;
  const size = lengths.length;
  const scores = {
    turns: new Float32Array(size),
    conversations: new Float32Array(corpus.conversations.length),
    reach: new Uint8Array(size),
  };
  const counts = new Float32Array(size);
  const touched = new Int32Array(size);
  const perTerm = (w.b * size) / corpus.totalLength;
  let used = 0;
  const lend = (turn: number, count: number): void => {
    if (turn < 0 || count === 0) return;
    if (counts[turn] === 0) touched[used++] = turn;
    counts[turn] = (counts[turn] as number) + count;
  };
  for (const match of matches) {
    const { kind, turns, weights } = match;
    const share = kind === "word" ? 1 : w[kind];
    const spreads = turns.length <= Math.max(2, w.common * size);
    for (let at = 0; at < turns.length; at++) {
      const turn = turns[at] as number;
      const count = (weights[at] as number) / (1 - w.b + perTerm * (lengths[turn] as number));
      lend(turn, count);
      if (kind === "word") scores.reach[turn] = HOLDS;
      if (!spreads) continue;
      const next = after[turn] as number;
      const previous = before[turn] as number;
      lend(next, count * ((traits[turn] as number) & ASKS ? w.answer : w.next));
      lend(previous, count * w.previous);
      if (next >= 0) lend(after[next] as number, count * w.secondNext);
      if (previous >= 0) lend(before[previous] as number, count * w.secondPrevious);
    }
    const worth = share * rarity(turns.length, size);
    while (used > 0) {
      const turn = touched[--used] as number;
      const count = counts[turn] as number;
      scores.turns[turn] = (scores.turns[turn] as number) + (worth * count) / (count + w.k);
      if (kind === "word" && scores.reach[turn] === 0) scores.reach[turn] = NEAR;
      counts[turn] = 0;
    }
    scoreConversations(corpus, match, share, scores.conversations);
  }
  return scores;
}
