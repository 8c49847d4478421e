// What taking a result or an exchange out of a history is worth, given the chance that it will be needed again.
import type { SurveyedResult } from "./survey.ts";
import type { Exchange } from "./turns.ts";

export const STUB_TOKENS = 36;
/** A fold's record, and what each call adds to it. */
export const RECORD_TOKENS = 45;
const RECORD_TOKENS_PER_CALL = 6;
/** What a removed token saves over the rest of a conversation, in plain input tokens. */
const TOKEN_WORTH = 2;

/** The places of the results that are already stubs. */
type Stubbed = ReadonlySet<number> | undefined;

/** What taking something out would free, how much of that is expected to stay out, and the expected price of fetching it back. */
export interface Gain {
  freed: number;
  staysOut: number;
  fetches: number;
}

/** The chance that some text will be needed again. It rises with what only it holds, and falls while it lies unused. */
export function chanceOfNeed(alone: number, idleReplies: number, showsFile: boolean): number {
  const rate = showsFile ? 0.015 : 0.0075;
  return 1 - Math.exp((-rate * alone ** 0.8) / (idleReplies + 1) ** 0.7);
}

export function chanceOfNeedingExchange(exchange: Exchange, replies: number, stubbed: Stubbed): number {
  const showsFile = exchange.calls.some(({ facts }) => facts.reads?.length || facts.writes?.length);
  let alone = 0;
  for (const [index, count] of exchange.alone) alone += stubbed?.has(index) ? 0 : count;
  return chanceOfNeed(alone, replies - exchange.usedAt, showsFile);
}

/** Nothing if fetching it back is expected to cost more than leaving it out saves. */
export function gainOf(freed: number, chance: number, fetchPrice: number): Gain | undefined {
  const gain = { freed, staysOut: freed * (1 - chance), fetches: chance * fetchPrice };
  return gain.staysOut * TOKEN_WORTH > gain.fetches ? gain : undefined;
}

export function addGain(total: Gain, { freed, staysOut, fetches }: Gain): void {
  total.freed += freed;
  total.staysOut += staysOut;
  total.fetches += fetches;
}

export const resultsOf = ({ calls }: Exchange): SurveyedResult[] => calls.flatMap(({ result }) => result ?? []);

/** What an exchange takes up now, less what it would add to its turn's record. */
export function tokensFreedBy(exchange: Exchange, stubbed: Stubbed): number {
  let tokens = exchange.tokens;
  for (const { result } of exchange.calls) {
    if (result) tokens += (stubbed?.has(result.index) ? STUB_TOKENS : result.tokens) - RECORD_TOKENS_PER_CALL;
  }
  return tokens;
}
