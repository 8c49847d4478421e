import { type Bounded, searchTerms, WaymarkError } from "@x/core";
import { ASKS, type Corpus, OPENS, TOOL, USER } from "./corpus.ts";
import { dateCloseness } from "./dates.ts";
import { gather } from "./gather.ts";
import { HOLDS, NEAR, scoreMatches } from "./score.ts";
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
  let most = Number.MIN_VALUE;
  for (let at = 0; at < values.length; at++) if ((values[at] as number) > most) most = values[at] as number;
  return most;
}

/** The turns that match a query, best first; on a tie, the later one. */
export function rank(corpus: Corpus, query: string, options: RankOptions = {}): Bounded<Ranked> {
  const { limit = 10, accept, weights: w = WEIGHTS } = options;
  if (!(limit >= 0)) throw new WaymarkError("usage", `The limit must be 0 or more, not ${limit}.`);
  const text = query.slice(0, 8000);
  const { turns, conversations, reach } = scoreMatches(corpus, gather(corpus, searchTerms(text)), w);
  const closeness = dateCloseness(text);
  const dateOf = (turn: number): number => closeness?.(corpus.times[turn] as number) ?? 0;
  const [bestTurn, bestConversation] = [highest(turns), highest(conversations)];
  const final = new Float32Array(turns.length);
  const found: number[] = [];
  for (let turn = 0; turn < turns.length; turn++) {
    const date = dateOf(turn);
    if (reach[turn] === 0 && date < 1) continue;
    const conversation = (conversations[corpus.sessions[turn] as number] as number) / bestConversation;
    const match = (turns[turn] as number) / bestTurn + w.conversation * conversation + w.date * date;
    final[turn] = match * priorOf(corpus.traits[turn] as number, w);
    if (!accept || accept(turn)) found.push(turn);
  }
  // A message that only borrows words never outranks the one that it borrows from.
  const lent = (turn: number, chain: number[]): number => {
    const first = chain[turn] as number;
    const second = first < 0 ? -1 : (chain[first] as number);
    const own = (other: number): number => (other >= 0 && reach[other] === HOLDS ? (final[other] as number) : 0);
    return Math.max(own(first), own(second));
  };
  for (const turn of found) {
    if (reach[turn] !== NEAR) continue;
    final[turn] = Math.min(final[turn] as number, 0.99 * Math.max(lent(turn, corpus.before), lent(turn, corpus.after)));
  }
  const items = best(found, final, Math.floor(limit)).map((turn) => ({
    turn,
    score: Number((final[turn] as number).toFixed(4)),
    near: reach[turn] === NEAR,
    dated: dateOf(turn) > 0.5,
  }));
  return { items, omitted: found.length - items.length };
}

/** The top `limit`, without sorting what cannot be among them. */
function best(turns: number[], scores: Float32Array, limit: number): number[] {
  const order = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || b - a;
  let kept: number[] = [];
  let floor = -1;
  for (let at = turns.length - 1; at >= 0 && limit > 0; at--) {
    const turn = turns[at] as number;
    if ((scores[turn] as number) <= floor || kept.push(turn) < 2 * limit + 32) continue;
    kept = kept.sort(order).slice(0, limit);
    floor = scores[kept.at(-1) as number] as number;
  }
  return kept.sort(order).slice(0, limit);
}
