import { type Bounded, plural } from "@x/core/internal";
import { type Stats, tokensIn } from "./stats.ts";

export const signed = (tokens: number): string => tokens.toLocaleString("en", { signDisplay: "exceptZero" });
export const sizeOf = ({ items, omitted }: Bounded<unknown>): number => items.length + omitted;

export function headline({ savedTokens }: Stats): string {
  const tokens = Math.abs(savedTokens).toLocaleString("en");
  return savedTokens < 0
    ? `Waymark cost about ${tokens} tokens more than it saved.`
    : `Waymark saved about ${tokens} tokens.`;
}

/** The lines of the bill, in tokens. */
export function billRows({ bill }: Stats): Array<[label: string, tokens: number]> {
  return [
    [`What the host would have shown of ${plural(bill.outputs, "output")}`, tokensIn(bill.hostBytes)],
    ["What was shown instead", tokensIn(-bill.shownBytes)],
    ["Old output taken out of the context", tokensIn(bill.trimmedBytes)],
    ["Follow-up retrievals", tokensIn(-bill.retrievalBytes)],
    ["Tool definitions", tokensIn(-bill.toolBytes)],
    ["Policy, memory and other injected text", tokensIn(-bill.injectedBytes)],
    ["Net", tokensIn(bill.netBytes)],
  ];
}

/** What the requests really used, in a few sentences; none if no host recorded it. */
export function usageLines({ usage }: Stats): string[] {
  if (!usage) return [];
  const { requests, tokens, cost, prices, dollars, cacheMisses, ownRequests } = usage;
  const count = (value: number): string => Math.round(value).toLocaleString("en");
  const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
  const sent = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const scope = `${usage.omitted > 0 ? "the latest " : ""}${plural(usage.conversations, "conversation")}`;
  const priced = dollars ? ` The hosts that record prices came to $${dollars.toFixed(2)}.` : "";
  return [
    `${plural(requests, "request")} in ${scope} sent ${count(sent)} tokens, ${share(tokens.cacheRead, sent)} of them from the cache.`,
    `That cost ${count(cost)} plain input tokens, ${count(cost / requests)} a request, with the cache at ${prices.read} and ${prices.write}.${priced}`,
    `${plural(cacheMisses.requests, "request")} missed the cache, which was ${share(cacheMisses.cost, cost)} of the cost.`,
    `${plural(ownRequests.requests, "request")} only called Waymark's tools, which was ${share(ownRequests.cost, cost)} of the cost.`,
  ];
}

/** The bill as a table, with counts of what waits for attention. */
export function renderStats(stats: Stats): string {
  const rows = billRows(stats).map(([label, tokens]) => `  ${label.padEnd(52)}${signed(tokens).padStart(12)}`);
  const counts = `${sizeOf(stats.inbox)} in the inbox, ${plural(sizeOf(stats.stale), "stale record")}, ${plural(sizeOf(stats.decisions), "current decision")}.`;
  return [headline(stats), rows.join("\n"), usageLines(stats).join("\n"), counts, stats.caveats.join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
