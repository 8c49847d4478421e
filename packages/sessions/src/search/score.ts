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
  { turns, weights, count: size }: Occurrences,
  share: number,
  scores: Float32Array,
): void {
  const counts = new Float32Array(scores.length);
  const found: number[] = [];
  for (let at = 0; at < size; at++) {
    const session = corpus.sessions[turns[at] as number] as number;
    if (counts[session] === 0) found.push(session);
    counts[session] = (counts[session] as number) + (weights[at] as number);
  }
  const worth = share * rarity(found.length, scores.length);
  for (const session of found) {
    const count = counts[session] as number;
    const relative = ((corpus.conversations[session]?.length ?? 0) * scores.length) / corpus.totalLength;
    scores[session] = (scores[session] as number) + (worth * count) / (count + 1.2 * (0.25 + 0.75 * relative));
  }
}

function lend(counts: Float32Array, touched: Int32Array, used: number, turn: number, count: number): number {
  if (turn < 0 || count === 0) return used;
  const before = counts[turn] as number;
  counts[turn] = before + count;
  if (before !== 0) return used;
  touched[used] = turn;
  return used + 1;
}

/** Fills `counts` for the turns that a match reaches, lists them in `touched`, and says how many there are. */
function spread(corpus: Corpus, match: Occurrences, w: Weights, counts: Float32Array, touched: Int32Array): number {
  const { lengths, before, after, traits } = corpus;
  const { turns, weights } = match;
  const perTerm = (w.b * lengths.length) / corpus.totalLength;
  const spreads = match.count <= Math.max(2, w.common * lengths.length);
  let used = 0;
  for (let at = 0; at < match.count; at++) {
    const turn = turns[at] as number;
    const count = (weights[at] as number) / (1 - w.b + perTerm * (lengths[turn] as number));
    used = lend(counts, touched, used, turn, count);
    if (!spreads) continue;
    const next = after[turn] as number;
    const previous = before[turn] as number;
    used = lend(counts, touched, used, next, count * ((traits[turn] as number) & ASKS ? w.answer : w.next));
    used = lend(counts, touched, used, previous, count * w.previous);
    if (next >= 0) used = lend(counts, touched, used, after[next] as number, count * w.secondNext);
    if (previous >= 0) used = lend(counts, touched, used, before[previous] as number, count * w.secondPrevious);
  }
  return used;
}

/**
 * BM25, in which a message also borrows part of its neighbours' words before they saturate: an answer seldom repeats the
 * words of its question.
 */
export function scoreMatches(corpus: Corpus, matches: Occurrences[], w: Weights): Scores {
  const size = corpus.lengths.length;
  const { k } = w;
  const scores = {
    turns: new Float32Array(size),
    conversations: new Float32Array(corpus.conversations.length),
    reach: new Uint8Array(size),
  };
  const counts = new Float32Array(size);
  const touched = new Int32Array(size);
  for (const match of matches) {
    const share = match.kind === "word" ? 1 : w[match.kind];
    const used = spread(corpus, match, w, counts, touched);
    const worth = share * rarity(match.count, size);
    const { turns, reach } = scores;
    const least = match.kind === "word" ? NEAR : 0;
    for (let at = 0; at < used; at++) {
      const turn = touched[at] as number;
      const count = counts[turn] as number;
      turns[turn] = (turns[turn] as number) + (worth * count) / (count + k);
      if (reach[turn] === 0) reach[turn] = least;
      counts[turn] = 0;
    }
    for (let at = 0; least && at < match.count; at++) reach[match.turns[at] as number] = HOLDS;
    scoreConversations(corpus, match, share, scores.conversations);
  }
  return scores;
}
