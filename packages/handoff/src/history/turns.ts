// A history as turns. A turn runs from one typed message to the next, and is folded an exchange at a time.
import type { HistoryMessage, ToolCall } from "@x/core";
import type { CallFacts, SurveyedResult } from "./survey.ts";

/** One reply of the model's, with the results of its calls. They stay together or go together. */
export interface Exchange {
  /** The places of the reply in the history. Some SDKs give a reply as several messages. */
  replies: number[];
  calls: Array<{ call: ToolCall; facts: CallFacts; result?: SurveyedResult }>;
  /** The tokens of the reply, without the results. */
  tokens: number;
  /** How many replies there had been when one last took something from it. */
  usedAt: number;
  /** For the reply and each result, by its place: how many lines and names stand there and in no later message. */
  alone: Map<number, number>;
  /** The reply or a result has something that a fold could not keep. */
  holdsMore?: boolean;
}

/** A typed message and all that followed it. What comes before the first typed message is a turn too. */
export interface SurveyedTurn {
  /** The places of its first message, and of the one after its last. */
  start: number;
  end: number;
  exchanges: Exchange[];
}

/** Collects turns from messages, which are given in order. */
export interface TurnCollector {
  readonly turns: SurveyedTurn[];
  addUser(message: HistoryMessage & { role: "user" }, index: number, quotes: Iterable<string>): void;
  addReply(
    reply: Pick<Exchange, "calls" | "tokens" | "usedAt" | "holdsMore">,
    index: number,
    quotes: Iterable<string>,
  ): void;
  addResult(result: SurveyedResult, quotes: Iterable<string>): void;
}

/** Stands for the holder of a quote that no fold removes: a user's message, or a reply that makes no call. */
const LASTING = null;

export function createTurnCollector(): TurnCollector {
  let turn: SurveyedTurn = { start: 0, end: 0, exchanges: [] };
  const turns = [turn];
  const holders = new Map<string, { exchange: Exchange; index: number } | typeof LASTING>();
  /** The calls of this turn that have no result yet. */
  const waiting = new Map<string, { exchange: Exchange; made: Exchange["calls"][number] }>();

  function hold(quotes: Iterable<string>, exchange: Exchange | undefined, index: number, usedAt?: number): void {
    const holder = exchange ? { exchange, index } : LASTING;
    let held = 0;
    for (const quote of quotes) {
      const before = holders.get(quote);
      if (before === LASTING) continue;
      if (before) {
        const { alone } = before.exchange;
        alone.set(before.index, (alone.get(before.index) ?? 1) - 1);
        before.exchange.usedAt = usedAt ?? before.exchange.usedAt;
      }
      holders.set(quote, holder);
      held += 1;
    }
    exchange?.alone.set(index, held);
    turn.end = index + 1;
  }

  return {
    turns,
    addUser({ typed }, index, quotes) {
      if (typed && index > 0) {
        turn = { start: index, end: index, exchanges: [] };
        turns.push(turn);
        waiting.clear();
      }
      hold(quotes, undefined, index);
    },
    addReply({ calls, tokens, usedAt, holdsMore }, index, quotes) {
      let exchange = turn.exchanges.at(-1);
      if (exchange?.replies.at(-1) !== index - 1) {
        exchange = { replies: [], calls: [], tokens: 0, usedAt, alone: new Map() };
        turn.exchanges.push(exchange);
      }
      exchange.replies.push(index);
      exchange.calls.push(...calls);
      exchange.tokens += tokens;
      exchange.usedAt = usedAt;
      if (holdsMore) exchange.holdsMore = true;
      for (const made of calls) waiting.set(made.call.id, { exchange, made });
      hold(quotes, calls.length > 0 ? exchange : undefined, index, usedAt);
    },
    addResult(result, quotes) {
      const answered = waiting.get(result.message.callId);
      waiting.delete(result.message.callId);
      if (answered) answered.made.result = result;
      if (answered && result.message.holdsMore) answered.exchange.holdsMore = true;
      hold(quotes, answered?.exchange, result.index);
    },
  };
}

/** Whether an exchange may be folded. The agent's last reply stays, and so does a call whose result must, or is not there. */
export function isFoldable(exchange: Exchange, turn: SurveyedTurn): boolean {
  const { calls, holdsMore } = exchange;
  if (holdsMore || exchange === turn.exchanges.at(-1)) return false;
  return calls.length > 0 && calls.every(({ result }) => result && !result.keep);
}
