// What the hosts' own transcripts say that this repository's requests used.
import type { CachePrices } from "@x/handoff";
import type { RecordedMessage } from "@x/sessions/recorded";
import type { WiredLibraries } from "../../libraries/libraries.ts";

/** Real usage, as providers counted it. */
export interface Usage {
  conversations: number;
  /** Older conversations that were not counted. */
  omitted: number;
  requests: number;
  tokens: { input: number; cacheRead: number; cacheWrite: number; output: number };
  /** The prices behind `cost`, as multiples of plain input. Output costs 5. */
  prices: CachePrices;
  /** In plain input tokens. */
  cost: number;
  /** What the hosts themselves priced, which Pi alone does. */
  dollars?: number;
  /** Requests that found under half of the one before in the cache, and what that cost beyond a hit. */
  cacheMisses: { requests: number; cost: number };
  /** Requests whose only calls were of Waymark's tools, and their whole cost. */
  ownRequests: { requests: number; cost: number };
}

const CONVERSATIONS = 200;
const OUTPUT_PRICE = 5;

function addContext(total: Usage, messages: readonly RecordedMessage[], sinceSeconds: number): void {
  const { prices, tokens } = total;
  let sizeBefore = 0;
  for (const message of messages) {
    const { input = 0, cacheRead = 0, cacheWrite = 0, output = 0, dollars } = message.usage ?? {};
    const size = input + cacheRead + cacheWrite;
    if (message.role !== "assistant" || size === 0) continue;
    const missed = Math.min(sizeBefore, size) - cacheRead;
    const isMiss = cacheRead < Math.min(sizeBefore, size) / 2;
    sizeBefore = size;
    if (message.at < sinceSeconds) continue;
    const cost = input + cacheRead * prices.read + cacheWrite * prices.write + output * OUTPUT_PRICE;
    total.requests += 1;
    total.cost += cost;
    tokens.input += input;
    tokens.cacheRead += cacheRead;
    tokens.cacheWrite += cacheWrite;
    tokens.output += output;
    if (dollars) total.dollars = (total.dollars ?? 0) + dollars;
    if (isMiss) {
      total.cacheMisses.requests += 1;
      total.cacheMisses.cost += missed * ((cacheWrite > 0 ? prices.write : 1) - prices.read);
    }
    if (message.calls?.length && message.calls.every(({ name }) => name?.includes("waymark"))) {
      total.ownRequests.requests += 1;
      total.ownRequests.cost += cost;
    }
  }
}

/** Nothing if no transcript has usage. */
export async function gatherUsage(libraries: WiredLibraries, since?: Date): Promise<Usage | undefined> {
  if (!libraries.has("sessions")) return undefined;
  const { readRecorded } = await import("@x/sessions/recorded");
  const { USUAL_CACHE } = await import("@x/handoff/internal");
  const sessions = await libraries.sessions();
  const { items, omitted } = await sessions.list({ since, limit: CONVERSATIONS });
  const total: Usage = {
    ...{ conversations: 0, omitted, requests: 0, prices: USUAL_CACHE, cost: 0 },
    tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 },
    cacheMisses: { requests: 0, cost: 0 },
    ownRequests: { requests: 0, cost: 0 },
  };
  for (const { file, startedAt, parent } of items) {
    const before = total.requests;
    // A fork repeats the requests of the conversation that it came from.
    const from = Math.max(since?.getTime() ?? 0, parent ? Date.parse(startedAt) : 0);
    for (const messages of readRecorded(file).contexts) addContext(total, messages, from / 1000);
    if (total.requests > before) total.conversations += 1;
  }
  return total.requests > 0 ? total : undefined;
}
