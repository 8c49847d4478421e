import { type Bounded, plural } from "@x/core/internal";
import { renderSpending } from "../bill/text.ts";
import { describeSpend } from "../learning/ledger.ts";
import { type Account, type Stats, tokensIn } from "./stats.ts";

export const signed = (tokens: number): string => tokens.toLocaleString("en", { signDisplay: "exceptZero" });
export const sizeOf = ({ items, omitted }: Bounded<unknown>): number => items.length + omitted;

export function headline({ savedTokens }: Account): string {
  const tokens = Math.abs(savedTokens).toLocaleString("en");
  return savedTokens < 0
    ? `Waymark cost about ${tokens} tokens more than it saved.`
    : `Waymark saved about ${tokens} tokens.`;
}

/** The lines of the bill, in tokens. */
export function billRows({ bill }: Account): Array<[label: string, tokens: number]> {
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

/** How the cache served the requests, and how many were Waymark's own; nothing if no host recorded any. */
export function usageLines({ usage }: Account): string[] {
  if (!usage) return [];
  const { tokens, cost, cacheMisses, ownRequests } = usage;
  const share = (part: number, whole: number): string => `${((100 * part) / (whole || 1)).toFixed(1)}%`;
  const sent = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  return [
    `Of ${sent.toLocaleString("en")} tokens sent, ${share(tokens.cacheRead, sent)} came from the cache.`,
    `${plural(cacheMisses.requests, "request")} missed the cache, which was ${share(cacheMisses.cost, cost)} of the cost.`,
    `${plural(ownRequests.requests, "request")} only called Waymark's tools, which was ${share(ownRequests.cost, cost)} of the cost.`,
  ];
}

/** The bill as a table, with counts of what waits for attention. */
export function renderStats(stats: Stats): string {
  const rows = billRows(stats).map(([label, tokens]) => `  ${label.padEnd(52)}${signed(tokens).padStart(12)}`);
  const counts = `${sizeOf(stats.inbox)} in the inbox, ${plural(sizeOf(stats.stale), "stale record")}, ${plural(sizeOf(stats.decisions), "current decision")}.`;
  return [
    renderSpending(stats.spending),
    usageLines(stats).join("\n"),
    headline(stats),
    rows.join("\n"),
    [describeSpend(stats.learning), counts, stats.untrusted].filter(Boolean).join("\n"),
    stats.caveats.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
