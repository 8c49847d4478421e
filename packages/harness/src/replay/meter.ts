/** What a run of requests came to. `cost` is in plain input tokens. */
export interface Bill {
  cost: number;
  /** It leaves out requests whose model has no known price. */
  dollars: number;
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

/** What a request's tokens cost, as multiples of plain input, and how the cache stood. */
export interface Terms {
  read: number;
  write: number;
  output: number;
  /** The most tokens that the cache can have held. */
  cached: number;
  /** A pause has outlasted the cache. */
  isCold: boolean;
}

/** Prices requests one by one. */
export interface Meter {
  bill: Bill;
  request(sent: readonly Sent[], terms: Terms, outputTokens: number): { size: number; cost: number };
}

/** An edit anywhere loses the cache for all but the standing prompt, which has `change` more tokens than were recorded. */
export function createMeter(recordedStanding: number, change = 0): Meter {
  const standingTokens = recordedStanding + change;
  const bill: Bill = { cost: 0, dollars: 0, input: 0, peak: 0, requests: 0, edits: 0, coldRequests: 0, coldCost: 0 };
  let before: { sent: readonly Sent[]; size: number } | undefined;
  return {
    bill,
    request(sent, terms, outputTokens) {
      const size = sent.reduce((all, { tokens }) => all + tokens, standingTokens);
      const isEdited = before?.sent.some(({ text }, index) => text !== sent[index]?.text) ?? false;
      const couldBeCached = isEdited ? standingTokens : (before?.size ?? size);
      // A standing prompt that was found in the cache, as another conversation leaves it, would be there at its new size.
      const cachedChange = change * Math.min(1, terms.cached / recordedStanding || 0);
      const cached = Math.min(couldBeCached, terms.cached + cachedChange);
      const cost = cached * terms.read + (size - cached) * terms.write + outputTokens * terms.output;
      bill.cost += cost;
      bill.input += size;
      bill.peak = Math.max(bill.peak, size);
      bill.requests += 1;
      bill.edits += Number(isEdited);
      if (terms.isCold) {
        bill.coldRequests += 1;
        bill.coldCost += (couldBeCached - cached) * (terms.write - terms.read);
      }
      before = { sent: [...sent], size };
      return { size, cost };
    },
  };
}
