// The bill's totals in plain input tokens, which hold for models with no known price too.
import type { CachePrices } from "@x/handoff";
import type { Spending, Tokens } from "../bill/types.ts";

/** Real usage, as providers counted it. */
export interface Usage extends Pick<Spending, "cacheMisses" | "ownRequests"> {
  conversations: number;
  requests: number;
  tokens: Tokens;
  /** What is assumed of a model that has no known price, as multiples of plain input. Its output costs 5. */
  prices: CachePrices;
  /** In plain input tokens. */
  cost: number;
  /** Absent if no request has a known price. */
  dollars?: number;
}

/** Nothing if no transcript has usage. */
export async function usageIn({
  total,
  conversations,
  cacheMisses,
  ownRequests,
}: Spending): Promise<Usage | undefined> {
  const { USUAL_CACHE } = await import("@x/handoff/internal");
  const { requests, tokens, cost, dollars, unpriced } = total;
  if (requests === 0) return undefined;
  return {
    conversations: conversations.items.length + conversations.omitted,
    requests,
    tokens,
    prices: USUAL_CACHE,
    cost,
    dollars: unpriced < requests ? dollars : undefined,
    cacheMisses,
    ownRequests,
  };
}
