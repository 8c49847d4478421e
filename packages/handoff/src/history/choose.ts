// What to take out of a history, and when: old results, which become stubs, and the work of finished turns, which is
// folded. Any edit makes the provider write the whole history to its cache again, so edits come in batches that pay.
// The arguments of a call that stays are never stubbed, since models imitate a stubbed argument and write it into files.
// The constants here and in gain.ts were set for stubs on the conversations of bench/replay.mjs. Fitting them for folds
// on four projects does no better on the fifth.
import {
  addGain,
  chanceOfNeed,
  chanceOfNeedingExchange,
  type Gain,
  gainOf,
  RECORD_TOKENS,
  resultsOf,
  STUB_TOKENS,
  tokensFreedBy,
} from "./gain.ts";
import { type CachePrices, USUAL_CACHE } from "./prices.ts";
import type { Survey, SurveyedResult } from "./survey.ts";
import { type Exchange, isFoldable, type SurveyedTurn } from "./turns.ts";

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
  /** The exchanges that are already folded. */
  folded?: ReadonlySet<Exchange>;
  /** Whether finished turns may be folded now. By default they may, if `folded` is given. */
  mayFold?: boolean;
  /** How many replies there had been at the last batch. */
  lastBatchAt?: number;
  /** The provider rejects a request in which reasoning follows an edit. */
  bindsThinking?: boolean;
  /** No batch is made that frees fewer tokens than this. */
  mustFree?: number;
  /** The host would otherwise summarise the history, so all that can go does, in mid-turn too. */
  compacting?: boolean;
}

/** What to take out now, and why now. */
export interface Batch {
  results: SurveyedResult[];
  /** For each turn that is folded, or folded further, the exchanges that go now. */
  folds: Array<{ turn: SurveyedTurn; exchanges: Exchange[] }>;
  /** Every finished turn must lose its reasoning too, since the provider would reject it. */
  dropsThinking: boolean;
  reason: "cold" | "repaid" | "window";
}

const SMALLEST_RESULT_TOKENS = 80;
const SMALLEST_BATCH_TOKENS = 500;
/** Replies for which a result stays after it was used, and after its file was edited. */
const RESTS_AFTER_USE = 2;
const RESTS_AFTER_EDIT = 3;
/** An edit can void the model's earlier reasoning, so it is rare even where the cache costs nothing to lose. */
const REPLIES_BETWEEN_BATCHES = 8;
/** The reply that asks for something back, at the price of output. */
const FETCH_TOKENS = 400;
/** The requests that a prompt can be expected to bring, and the most that a batch may take to repay its rewrite. */
const REQUESTS_AFTER_PROMPT = 20;
const LONGEST_PAYBACK_REQUESTS = 50;
/** A prompt promises more requests, so a batch comes sooner there. */
const PROMPT_PREFERENCE = 1.5;
const FULL_WINDOW = 0.85;
const WORTHWHILE_SHARE = 0.1;

/** The reply from which a result is no longer in active use. */
function restingSince({ repeated, usedAt, editedAt }: SurveyedResult): number {
  const unused = usedAt + RESTS_AFTER_USE;
  return repeated ? unused : Math.max(unused, editedAt + RESTS_AFTER_EDIT);
}

/** Turns are folded before the first request of a new one, or when the host compacts. */
function isTimeToFold({ turns }: Survey, { compacting, bindsThinking }: BatchOptions): boolean {
  const isNewTurn = turns.at(-1)?.exchanges.length === 0;
  // A message that is typed between two calls starts a turn, but the reasoning behind those calls must still be sent.
  const lastExchange = turns.findLast(({ exchanges }) => exchanges.length > 0)?.exchanges.at(-1);
  const isMidWork = (lastExchange?.calls.length ?? 0) > 0;
  return (isNewTurn || compacting === true) && !(bindsThinking && isMidWork);
}

function chooseFolds(survey: Survey, options: BatchOptions, fetchPrice: number, total: Gain): Batch["folds"] {
  const { folded, stubbed } = options;
  const finished = survey.turns.slice(0, -1).filter(({ exchanges }) => exchanges.length > 0);
  // A follow-up most often wants the work just done, though folding it too would save about 1% of the bill.
  if (!options.cold) finished.pop();
  const folds: Batch["folds"] = [];
  for (const turn of finished) {
    const record = turn.exchanges.some((exchange) => folded?.has(exchange)) ? 0 : RECORD_TOKENS;
    const ofTurn = { freed: -record, staysOut: -record, fetches: 0 };
    const exchanges: Exchange[] = [];
    for (const exchange of turn.exchanges) {
      if (folded?.has(exchange) || !isFoldable(exchange, turn)) continue;
      const chance = chanceOfNeedingExchange(exchange, survey.replies, stubbed);
      const gain = gainOf(tokensFreedBy(exchange, stubbed), chance, fetchPrice);
      if (!gain) continue;
      exchanges.push(exchange);
      addGain(ofTurn, gain);
    }
    if (ofTurn.staysOut < RECORD_TOKENS) continue;
    folds.push({ turn, exchanges });
    addGain(total, ofTurn);
  }
  return folds;
}

/** The tokens of a history, after the stubs and folds that have been made. */
export function tokensLeft(survey: Survey, { stubbed, folded = new Set() }: BatchOptions): number {
  let tokens = survey.tokens;
  for (const result of survey.results) tokens -= stubbed?.has(result.index) ? result.tokens - STUB_TOKENS : 0;
  for (const exchange of folded) tokens -= tokensFreedBy(exchange, stubbed);
  return tokens;
}

/**
 * Chooses what to take out before this request, if a batch is due. It never picks a result that the model has not
 * seen, and folds only before the first request of a turn.
 */
export function chooseBatch(survey: Survey, options: BatchOptions = {}): Batch | undefined {
  const { cache = USUAL_CACHE, window = Infinity, standingTokens = 0, stubbed, folded, lastBatchAt } = options;
  const { mayFold = folded !== undefined, mustFree = 0 } = options;
  const { replies, lastReply } = survey;
  const history = tokensLeft(survey, options);
  const fetchPrice = options.compacting ? 0 : (standingTokens + history) * cache.read + FETCH_TOKENS;
  const total = { freed: 0, staysOut: 0, fetches: 0 };

  const canFold = mayFold && isTimeToFold(survey, options);
  const folds = canFold ? chooseFolds(survey, options, fetchPrice, total) : [];
  const dropsThinking = canFold && Boolean(options.bindsThinking) && survey.lastThinking >= 0;

  const firstEditable = options.bindsThinking && !dropsThinking ? survey.lastThinking + 1 : 0;
  const gone = new Set([...(folded ?? []), ...folds.flatMap(({ exchanges }) => exchanges)].flatMap(resultsOf));
  const results: SurveyedResult[] = [];
  let carried = 0;
  for (const result of survey.results) {
    const { index, tokens } = result;
    if (result.keep || stubbed?.has(index) || gone.has(result) || tokens < SMALLEST_RESULT_TOKENS) continue;
    if (index < firstEditable || index > lastReply || restingSince(result) > replies) continue;
    const chance = chanceOfNeed(result.alone, replies - result.usedAt, result.isFileRead);
    const gain = gainOf(tokens - STUB_TOKENS, chance, fetchPrice);
    if (!gain) continue;
    results.push(result);
    addGain(total, gain);
    carried += gain.staysOut * cache.read * (replies - Math.max(restingSince(result), lastBatchAt ?? 0));
  }

  const batch = { results, folds, dropsThinking };
  if (total.freed < Math.max(SMALLEST_BATCH_TOKENS, mustFree)) return undefined;
  if (options.cold) return { ...batch, reason: "cold" };
  const isFilling = standingTokens + history > window * FULL_WINDOW;
  if (isFilling && total.freed > window * WORTHWHILE_SHARE) return { ...batch, reason: "window" };

  const isTooSoon = lastBatchAt !== undefined && replies - lastBatchAt < REPLIES_BETWEEN_BATCHES;
  if (isTooSoon || total.freed < history * WORTHWHILE_SHARE) return undefined;
  const rewrite = (history - total.staysOut) * cache.write - history * cache.read + total.fetches;
  const paybackRequests = rewrite / (total.staysOut * cache.read);
  // Unless a prompt will soon repay it, a batch waits until carrying the results has cost as much as it will.
  const isRepaidSoon = survey.atPrompt && paybackRequests < REQUESTS_AFTER_PROMPT;
  const isDue = isRepaidSoon || carried * (survey.atPrompt ? PROMPT_PREFERENCE : 1) > rewrite;
  return isDue && paybackRequests < LONGEST_PAYBACK_REQUESTS ? { ...batch, reason: "repaid" } : undefined;
}

/** Whether this model's provider, unless it is told to drop it, rejects reasoning that follows an edit. */
export function bindsThinking(model: string): boolean {
  const [, major] = /claude\W(?:[a-z]+\W)?(\d+)/i.exec(model) ?? [];
  return Number(major) >= 5;
}
