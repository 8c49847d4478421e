import type { Played } from "./play.ts";

/** What Waymark would have changed. `cost` to `worstTenth` are shares of the same conversations without it. */
export interface ReplaySummary {
  conversations: number;
  /** A conversation has one for each subagent, and one more after each compaction. */
  contexts: number;
  cost: number;
  input: number;
  peak: number;
  /** The cost of the middle conversation, and of the one at the 90th percentile. */
  median: number;
  worstTenth: number;
  /** As recorded and with Waymark, for the requests whose model has a known price. */
  dollars: { without: number; with: number };
  /** How many would have cost more. */
  dearer: number;
  /** Shares of all requests. */
  followUps: number;
  edits: number;
  /** A share of all calls. */
  stops: number;
}

export const costShare = (played: Played): number => played.with.cost / played.without.cost || 1;

type Part = Played & { conversation: string };

function sharesByConversation(all: readonly Part[]): number[] {
  const costs = new Map<string, { without: number; with: number }>();
  for (const played of all) {
    const sum = costs.get(played.conversation) ?? { without: 0, with: 0 };
    costs.set(played.conversation, { without: sum.without + played.without.cost, with: sum.with + played.with.cost });
  }
  return [...costs.values()].map((sum) => sum.with / sum.without || 1);
}

export function summarise(all: readonly Part[]): ReplaySummary {
  const total = (of: (played: Played) => number): number => all.reduce((sum, played) => sum + of(played), 0);
  const share = (key: "cost" | "input" | "peak"): number =>
    total((each) => each.with[key]) / total((each) => each.without[key]) || 1;
  const costs = sharesByConversation(all).sort((a, b) => a - b);
  const requests = total(({ without }) => without.requests) || 1;
  return {
    conversations: costs.length,
    contexts: all.length,
    cost: share("cost"),
    input: share("input"),
    peak: share("peak"),
    median: costs[Math.floor(costs.length / 2)] ?? 1,
    worstTenth: costs[Math.floor(costs.length * 0.9)] ?? 1,
    dollars: { without: total((each) => each.without.dollars), with: total((each) => each.with.dollars) },
    dearer: costs.filter((cost) => cost > 1).length,
    followUps: total(({ followUps }) => followUps) / requests,
    edits: total((each) => each.with.edits) / requests,
    stops: total(({ stops }) => stops) / (total(({ calls }) => calls) || 1),
  };
}
