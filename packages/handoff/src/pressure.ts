import type { Topic } from "./notebook/entries.ts";

/** Plain JSON for the caller to keep between events. Drop it when the context is cut. */
export interface PressureState {
  /** The highest band that the agent has been told of; 0 if none. */
  told: number;
}

/** A percentage from 0 to 100, or tokens and the window. Anything missing means that usage is unknown. */
export type ContextUsage = number | { tokens?: number | null; window?: number | null } | null | undefined;

/** What `readPressure` found. */
export interface Pressure {
  state: PressureState;
  percent?: number;
  /** The highest band that usage has reached. */
  band?: number;
  /** Whether that is the last band. */
  high: boolean;
  /** Advice for the agent, present once for each band. */
  notice?: string;
}

/** Options of `readPressure`. */
export interface PressureOptions {
  /** Percentages: 30, 50 and 70 by default. An empty list turns notices off. */
  bands?: readonly number[];
  topic?: Topic;
}

function percentOf(usage: ContextUsage): number | undefined {
  const percent = typeof usage === "number" ? usage : (100 * (usage?.tokens ?? Number.NaN)) / (usage?.window ?? 0);
  return Number.isFinite(percent) && percent >= 0 ? Math.min(100, percent) : undefined;
}

function adviceFor(first: boolean, high: boolean, topic: Topic | undefined): string {
  if (high) return "Quality drops from here. At the next natural break, update the notebook and hand off.";
  if (first) return "Put findings that you will need again in the notebook.";
  const subject = topic ? `"${topic.name}"` : "the same topic";
  return `Update the notebook. Spawn for noisy work on ${subject}; hand off if the topic has changed.`;
}

/** Compares usage with the bands. Start with no `state`, and again with none after a cut. It only ever advises. */
export function readPressure(
  state: PressureState | undefined,
  usage: ContextUsage,
  options: PressureOptions = {},
): Pressure {
  const told = state?.told ?? 0;
  const percent = percentOf(usage);
  if (percent === undefined) return { state: { told }, high: false };
  const bands = [...new Set(options.bands ?? [30, 50, 70])].sort((a, b) => a - b);
  const band = bands.findLast((threshold) => percent >= threshold);
  const high = band !== undefined && band === bands.at(-1);
  if (band === undefined || band <= told) return { state: { told }, percent, band, high };
  const notice = `Context is ${Math.floor(percent)}% full. ${adviceFor(band === bands[0], high, options.topic)}`;
  return { state: { told: band }, percent, band, high, notice };
}
