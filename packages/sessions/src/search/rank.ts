import { type Bounded, searchTerms, WaymarkError } from "@x/core";
import { ASKS, type Corpus, OPENS, TOOL, USER } from "./corpus.ts";
import { dateCloseness } from "./dates.ts";
import { gather } from "./gather.ts";
import { HOLDS, NEAR, type Scores, scoreMatches } from "./score.ts";
import { WEIGHTS, type Weights } from "./weights.ts";

export interface Ranked {
  turn: number;
  score: number;
  /** A message within two of it holds a query word, and it holds none. */
  near: boolean;
  /** It was written at or soon after a date in the query. */
  dated: boolean;
}

export interface RankOptions {
  limit?: number;
  accept?(turn: number): boolean;
  weights?: Weights;
}

function priorOf(traits: number, w: Weights): number {
  const role = traits & USER ? 1 : traits & TOOL ? w.tool : w.assistant;
  return role * (traits & ASKS ? w.question : 1) * (traits & OPENS ? w.opening : 1);
}

function highest(values: Float32Array): number {
  let most = 1e-9;
  for (let at = 0; at < values.length; at++) if ((values[at] as number) > most) most = values[at] as number;
  return most;
}

/** The turns that match a query, best first; on a tie, the later one. */
export function rank(corpus: Corpus, query: string, options: RankOptions = {}): Bounded<Ranked> {
  const { limit = 10, accept, weights: w = WEIGHTS } = options;
  if (!(limit >= 0)) throw new WaymarkError("usage", `The limit must be 0 or more, not ${limit}.`);
  const text = query.slice(0, 8000);
  const scores = scoreMatches(corpus, gather(corpus, searchTerms(text)), w);
  const closeness = dateCloseness(text);
  const final = combine(corpus, scores, closeness, w);
  holdBackBorrowers(corpus, scores.reach, final);
  const { items, omitted } = best(final, Math.floor(limit), accept);
  const describe = (turn: number): Ranked => ({
    turn,
    score: Number((final[turn] as number).toFixed(4)),
    near: scores.reach[turn] === NEAR,
    dated: (closeness?.(corpus.times[turn] as number) ?? 0) > 0.5,
  });
  return { items: items.map(describe), omitted };
}

/** Each turn's final score; 0 for one that is no hit. */
function combine(
  corpus: Corpus,
  scores: Scores,
  closeness: ReturnType<typeof dateCloseness>,
  w: Weights,
): Float32Array {
  const { turns, conversations, reach } = scores;
  const { times, sessions, traits } = corpus;
  const perTurn = 1 / highest(turns);
  const perConversation = w.conversation / highest(conversations);
  const priors = Float32Array.from({ length: 16 }, (_, bits) => priorOf(bits, w));
  const final = new Float32Array(turns.length);
  for (let turn = 0; turn < turns.length; turn++) {
    const date = closeness ? closeness(times[turn] as number) : 0;
    if (reach[turn] === 0 && date < 1) continue;
    const conversation = perConversation * (conversations[sessions[turn] as number] as number);
    const match = perTurn * (turns[turn] as number) + conversation + w.date * date;
    final[turn] = match * (priors[(traits[turn] as number) & 15] as number);
  }
  return final;
}

/** A message that only borrows words never outranks the one that it borrows from. */
function holdBackBorrowers({ before, after }: Corpus, reach: Uint8Array, final: Float32Array): void {
  for (let turn = 0; turn < final.length; turn++) {
    if (reach[turn] !== NEAR) continue;
    let most = 0;
    for (let step = 0, back = turn, on = turn; step < 2; step++) {
      if (back >= 0) back = before[back] as number;
      if (on >= 0) on = after[on] as number;
      if (back >= 0 && reach[back] === HOLDS) most = Math.max(most, final[back] as number);
      if (on >= 0 && reach[on] === HOLDS) most = Math.max(most, final[on] as number);
    }
    final[turn] = Math.min(final[turn] as number, 0.99 * most);
  }
}

/** The top `limit`, without sorting what cannot be among them. */
function best(scores: Float32Array, limit: number, accept: RankOptions["accept"]): Bounded<number> {
  const order = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || b - a;
  let kept: number[] = [];
  let floor = 0;
  let found = 0;
  for (let turn = scores.length - 1; turn >= 0; turn--) {
    if (scores[turn] === 0 || (accept && !accept(turn))) continue;
    found++;
    if (limit === 0 || (scores[turn] as number) <= floor || kept.push(turn) < 2 * limit + 32) continue;
    kept = kept.sort(order).slice(0, limit);
    floor = scores[kept.at(-1) as number] as number;
  }
  const items = kept.sort(order).slice(0, limit);
  return { items, omitted: found - items.length };
}
