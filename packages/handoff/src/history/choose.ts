// Which old results to take out of a history, and when. Any edit makes the provider write the whole history to its cache
// again, so edits come in batches, and only once carrying the results has cost as much as that rewrite will.
import { type CachePrices, USUAL_CACHE } from "./prices.ts";
import type { Survey, SurveyedResult } from "./survey.ts";

/** The request that is about to be made. */
export interface BatchOptions {
  cache?: CachePrices;
  /** Nothing of the history is in the provider's cache, so an edit is free. */
  cold?: boolean;
  /** The model's context window, in tokens. */
  window?: number;
  /** The system prompt and the tools. */
  standingTokens?: number;
  /** The results that are already stubs, by their place in the history. */
  stubbed?: ReadonlySet<number>;
  /** How many replies there had been at the last batch. */
  lastBatchAt?: number;
  /** The provider rejects a request in which reasoning follows an edit. */
  bindsThinking?: boolean;
}

/** Results to replace now, and why now. */
export interface Batch {
  results: SurveyedResult[];
  reason: "cold" | "repaid" | "window";
}

const STUB_TOKENS = 36;
const SMALLEST_RESULT_TOKENS = 80;
const SMALLEST_BATCH_TOKENS = 500;
/** Replies for which a result stays after it was used, and after its file was edited. */
const RESTS_AFTER_USE = 2;
const RESTS_AFTER_EDIT = 3;
/** An edit can void the model's earlier reasoning, so it is rare even where the cache costs nothing to lose. */
const REPLIES_BETWEEN_BATCHES = 8;
/** The reply that asks for something back, at the price of output. */
const FETCH_TOKENS = 400;
/** What a removed token saves over the rest of a conversation, in plain input tokens. */
const TOKEN_WORTH = 2;
const LONGEST_PAYBACK_REQUESTS = 50;
/** No reasoning is under way at a prompt, so a batch that is nearly due is made there. */
const PROMPT_PREFERENCE = 1.5;
const FULL_WINDOW = 0.85;
const WORTHWHILE_SHARE = 0.1;

/** The chance that a result will be needed again. It rises with what only it holds, and falls while it lies unused. */
function chanceOfNeed({ alone, usedAt, isFileRead }: SurveyedResult, replies: number): number {
  const rate = isFileRead ? 0.015 : 0.0075;
  return 1 - Math.exp((-rate * alone ** 0.8) / (replies - usedAt + 1) ** 0.7);
}

/** The reply from which a result is no longer in active use. */
function restingSince({ repeated, usedAt, editedAt }: SurveyedResult): number {
  const unused = usedAt + RESTS_AFTER_USE;
  return repeated ? unused : Math.max(unused, editedAt + RESTS_AFTER_EDIT);
}

/** Chooses the results to replace before this request, if a batch is due. It never picks one that the model has not seen. */
export function chooseBatch(survey: Survey, options: BatchOptions = {}): Batch | undefined {
  const { cache = USUAL_CACHE, window = Infinity, standingTokens = 0, stubbed, lastBatchAt } = options;
  const { replies, lastReply } = survey;
  const firstEditable = options.bindsThinking ? survey.lastThinking + 1 : 0;
  let history = survey.tokens;
  const resting: SurveyedResult[] = [];
  for (const result of survey.results) {
    const { index, tokens, keep } = result;
    if (stubbed?.has(index)) history -= tokens - STUB_TOKENS;
    else if (keep || tokens < SMALLEST_RESULT_TOKENS || index < firstEditable || index > lastReply) continue;
    else if (restingSince(result) <= replies) resting.push(result);
  }

  const fetchPrice = (standingTokens + history) * cache.read + FETCH_TOKENS;
  const results: SurveyedResult[] = [];
  const total = { freed: 0, staysOut: 0, fetches: 0, carried: 0 };
  for (const result of resting) {
    const chance = chanceOfNeed(result, replies);
    const staysOut = (result.tokens - STUB_TOKENS) * (1 - chance);
    if (staysOut * TOKEN_WORTH <= chance * fetchPrice) continue;
    results.push(result);
    total.freed += result.tokens - STUB_TOKENS;
    total.staysOut += staysOut;
    total.fetches += chance * fetchPrice;
    total.carried += staysOut * cache.read * (replies - Math.max(restingSince(result), lastBatchAt ?? 0));
  }
  if (total.freed < SMALLEST_BATCH_TOKENS) return undefined;
  if (options.cold) return { results, reason: "cold" };
  const isFilling = standingTokens + history > window * FULL_WINDOW;
  if (isFilling && total.freed > window * WORTHWHILE_SHARE) return { results, reason: "window" };

  const isTooSoon = lastBatchAt !== undefined && replies - lastBatchAt < REPLIES_BETWEEN_BATCHES;
  if (isTooSoon || total.freed < history * WORTHWHILE_SHARE) return undefined;
  const rewrite = (history - total.staysOut) * cache.write - history * cache.read + total.fetches;
  const isDue = total.carried * (survey.atPrompt ? PROMPT_PREFERENCE : 1) > rewrite;
  const paysBack = total.staysOut * cache.read * LONGEST_PAYBACK_REQUESTS > rewrite;
  return isDue && paysBack ? { results, reason: "repaid" } : undefined;
}

/** Whether this model's provider, unless it is told to drop it, rejects reasoning that follows an edit. */
export function bindsThinking(model: string): boolean {
  const [, major] = /claude\W(?:[a-z]+\W)?(\d+)/i.exec(model) ?? [];
  return Number(major) >= 5;
}
