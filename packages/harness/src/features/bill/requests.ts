// Prices a ledger's requests, and works out what each token in the context came to over all the requests that carried it.
import type { Ledger, LedgerRow } from "./ledger.ts";
import { emptyFill, type Fill, type Part } from "./parts.ts";
import { type Priced, type PriceTable, tokensSent } from "./prices.ts";

/** A request with its price. */
export interface PricedRequest {
  row: LedgerRow;
  price: Priced;
  /** False for one that is out of the period, or that another transcript has already counted. */
  isCounted: boolean;
  /** Its context, by part. */
  fill: Fill;
  /** It found under half of the request before in the cache. `cost`, in plain input tokens, is what that added. */
  miss?: { idleSeconds: number; cost: number; afterPause: boolean };
  /** The dollars of one plain input token, or 0 if they are unknown or it is not counted. */
  unit: number;
  /** The dollars that a token which entered here came to, and that one of the standing prompt did here alone. */
  entryDollars: number;
  standingDollars: number;
}

const HISTORY: readonly Part[] = ["files", "commands", "tools", "model", "user"];
/** No provider drops its cache sooner, so an earlier miss has another cause, such as an edit or a change of model. */
const SHORTEST_LIFE_SECONDS = 300;

function historyIn(fill: Fill): number {
  return fill.files + fill.commands + fill.tools + fill.model + fill.user;
}

/** The context at `row`, and the share of the earlier history that is still in it. */
function nextFill(before: Fill, row: LedgerRow): { fill: Fill; entered: number; kept: number } {
  const fill = emptyFill();
  for (const [part, tokens] of row.entries ?? []) fill[part] += tokens;
  const entered = historyIn(fill);
  const older = Math.max(0, tokensSent(row) - entered);
  const carried = row.starts ? 0 : historyIn(before);
  fill.standing = carried > 0 ? Math.min(before.standing, older) : older;
  const kept = carried > 0 ? (older - fill.standing) / carried : 0;
  for (const part of HISTORY) fill[part] += before[part] * kept;
  return { fill, entered, kept };
}

/** What losing the cache added to a request, if it was lost. */
export function missOf(
  row: Pick<LedgerRow, "at" | "input" | "cacheRead" | "cacheWrite" | "output">,
  before: typeof row,
  price: Priced,
): PricedRequest["miss"] {
  const couldBeCached = Math.min(tokensSent(before), tokensSent(row));
  if (row.cacheRead >= couldBeCached / 2) return undefined;
  const idleSeconds = (row.at - before.at) / 1000;
  const cost = (couldBeCached - row.cacheRead) * (price.write - price.read);
  return { idleSeconds, cost, afterPause: idleSeconds > SHORTEST_LIFE_SECONDS };
}

export function priceRequests(
  { rows }: Ledger,
  priceOf: PriceTable,
  counts: (index: number) => boolean,
): PricedRequest[] {
  const requests: PricedRequest[] = [];
  const inContext: Array<{ request: PricedRequest; kept: number }> = [];
  let before: PricedRequest | undefined;
  for (const row of rows) {
    const price = priceOf(row);
    const isCounted = counts(requests.length);
    const unit = isCounted ? (price.dollars ?? 0) / price.cost : 0;
    const fill = before?.fill ?? emptyFill();
    const request: PricedRequest = { row, price, isCounted, unit, fill, entryDollars: 0, standingDollars: 0 };
    requests.push(request);
    if (row.aside) continue;

    const next = nextFill(fill, row);
    request.fill = next.fill;
    request.miss = before && !row.starts ? missOf(row, before.row, price) : undefined;
    // What is new pays for a write, and the rest of the request's price is shared by what was there before.
    const enteredCost = Math.min(next.entered * price.write, price.inputCost);
    const older = tokensSent(row) - next.entered;
    request.entryDollars = next.entered > 0 ? (unit * enteredCost) / next.entered : 0;
    request.standingDollars = older > 0 ? (unit * (price.inputCost - enteredCost)) / older : 0;
    inContext.push({ request, kept: next.kept });
    before = request;
  }

  let laterDollars = 0;
  for (const { request, kept } of inContext.reverse()) {
    request.entryDollars += laterDollars;
    laterDollars = kept * (request.standingDollars + laterDollars);
  }
  return requests;
}
