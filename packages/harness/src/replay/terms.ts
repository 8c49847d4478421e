// The terms of each recorded request. Its usage decides them, and without usage they are assumed.
import type { CachePrices } from "@x/handoff";
import type { RecordedMessage } from "@x/sessions/recorded";
import { type PriceTable, tokensSent, USUAL_RATES } from "../features/bill/prices.ts";
import { missOf } from "../features/bill/requests.ts";
import type { Terms } from "./meter.ts";

/** Without `priceOf`, recorded usage is not looked at. */
export interface Pricing {
  cache: CachePrices;
  priceOf?: PriceTable;
}

/** A request's terms, and what it really came to if that was recorded. */
export type RecordedTerms = Terms & { paid?: { cost: number; dollars: number; size: number } };

/** Makes a function that gives the terms of each reply's request. Give it the replies in order. `now` is in seconds. */
export function createTermsReader({ cache, priceOf }: Pricing): (reply: RecordedMessage, now: number) => RecordedTerms {
  let lastAt: number | undefined;
  let lastRow: Parameters<typeof missOf>[0] | undefined;

  function assumed(now: number): Terms {
    const isCold = lastAt !== undefined && now - lastAt > cache.ttlSeconds;
    const cached = lastAt === undefined || isCold ? 0 : Infinity;
    return { read: cache.read, write: cache.write, output: USUAL_RATES.output, cached, isCold };
  }

  return ({ usage, at }, now) => {
    const guess = assumed(now);
    lastAt = now;
    if (!priceOf || !usage || tokensSent(usage) === 0) return guess;
    const price = priceOf(usage);
    const row = { ...usage, at: at * 1000 };
    const miss = lastRow && missOf(row, lastRow, price);
    const cached = miss || !lastRow ? usage.cacheRead : Infinity;
    lastRow = row;
    return {
      read: price.read,
      write: price.write,
      output: usage.output > 0 ? (price.cost - price.inputCost) / usage.output : USUAL_RATES.output,
      cached,
      isCold: miss?.afterPause === true,
      paid: { cost: price.cost, dollars: price.dollars ?? 0, size: tokensSent(usage) },
    };
  };
}
