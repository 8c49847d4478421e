import { type Bounded, plural } from "@x/core";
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

/** The bill as a table, with counts of what waits for attention. */
export function renderStats(stats: Stats): string {
  const rows = billRows(stats).map(([label, tokens]) => `  ${label.padEnd(52)}${signed(tokens).padStart(12)}`);
  const counts = `${sizeOf(stats.inbox)} in the inbox, ${plural(sizeOf(stats.stale), "stale record")}, ${plural(sizeOf(stats.decisions), "current decision")}.`;
  return [headline(stats), rows.join("\n"), counts, stats.caveats.join("\n")].join("\n\n");
}
