import type { CachePrices } from "@x/handoff";

/** Output costs about this many times what plain input does, with every provider. */
export const OUTPUT_PRICE = 5;

/** What a run of requests came to. Prices are in plain input tokens. */
export interface Bill {
  cost: number;
  /** Tokens sent, over all requests. */
  input: number;
  peak: number;
  requests: number;
  /** Requests whose history differed from the one before in more than its end. */
  edits: number;
  /** Requests after a pause that outlasted the cache, and what writing it again cost beyond reading it. */
  coldRequests: number;
  coldCost: number;
}

/** One message of a request. Two with the same `text` are the same to the cache. */
export interface Sent {
  text: string;
  tokens: number;
}

/** Prices requests one by one. An edit anywhere loses the cache for all but the standing prompt. */
export function createMeter(
  standingTokens: number,
  cache: CachePrices,
): { bill: Bill; request(sent: readonly Sent[], at: number, outputTokens: number): number } {
  const bill: Bill = { cost: 0, input: 0, peak: 0, requests: 0, edits: 0, coldRequests: 0, coldCost: 0 };
  let before: { at: number; sent: readonly Sent[]; size: number } | undefined;
  return {
    bill,
    request(sent, at, outputTokens) {
      const size = sent.reduce((all, { tokens }) => all + tokens, standingTokens);
      const isEdited = before?.sent.some(({ text }, index) => text !== sent[index]?.text) ?? false;
      const couldBeCached = isEdited ? standingTokens : (before?.size ?? 0);
      const isCold = before !== undefined && at - before.at > cache.ttlSeconds;
      const cached = isCold ? 0 : couldBeCached;
      bill.cost += cached * cache.read + (size - cached) * cache.write + outputTokens * OUTPUT_PRICE;
      bill.input += size;
      bill.peak = Math.max(bill.peak, size);
      bill.requests += 1;
      bill.edits += Number(isEdited);
      bill.coldRequests += Number(isCold);
      bill.coldCost += (couldBeCached - cached) * (cache.write - cache.read);
      before = { at, sent: [...sent], size };
      return size;
    },
  };
}
