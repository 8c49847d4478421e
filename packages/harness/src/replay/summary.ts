import type { Played } from "./play.ts";

/** What Waymark would have changed. The first five are shares of the same conversations without it. */
export interface ReplaySummary {
  conversations: number;
  cost: number;
  input: number;
  peak: number;
  /** The cost of the middle conversation, and of the one at the 90th percentile. */
  median: number;
  worstTenth: number;
  /** How many would have cost more. */
  dearer: number;
  /** Shares of all requests. */
  followUps: number;
  edits: number;
  /** A share of all calls. */
  stops: number;
}

export const costShare = (played: Played): number => played.with.cost / played.without.cost || 1;

export function summarise(all: readonly Played[]): ReplaySummary {
  const total = (of: (played: Played) => number): number => all.reduce((sum, played) => sum + of(played), 0);
  const share = (key: "cost" | "input" | "peak"): number =>
    total((each) => each.with[key]) / total((each) => each.without[key]) || 1;
  const costs = all.map(costShare).sort((a, b) => a - b);
  const requests = total(({ without }) => without.requests) || 1;
  return {
    conversations: all.length,
    cost: share("cost"),
    input: share("input"),
    peak: share("peak"),
    median: costs[Math.floor(costs.length / 2)] ?? 1,
    worstTenth: costs[Math.floor(costs.length * 0.9)] ?? 1,
    dearer: costs.filter((cost) => cost > 1).length,
    followUps: total(({ followUps }) => followUps) / requests,
    edits: total((each) => each.with.edits) / requests,
    stops: total(({ stops }) => stops) / (total(({ calls }) => calls) || 1),
  };
}
