// The changes that would have saved a person most. Each figure is a ceiling: it assumes that the work goes as it did.
import { findHost, type HostFacts } from "@x/core/hosts";
import { plural } from "@x/core/internal";
import { FRESH_START_TOKENS } from "@x/handoff/internal";
import { LONG_WRITE_PRICE, tokensSent } from "./prices.ts";
import type { PricedRequest } from "./requests.ts";
import type { Costly, Saving, Spending } from "./types.ts";

/** Dollars that each habit has cost. */
export type Habits = Record<"pauses" | "longCache" | "longContexts" | "polls" | "misses" | "standing", number>;

export const noHabits = (): Habits => ({ pauses: 0, longCache: 0, longContexts: 0, polls: 0, misses: 0, standing: 0 });

/** About what Waymark adds to a standing prompt. */
const OWN_TOKENS = 500;
const LONG_CONTEXT_TOKENS = 100_000;
const LONG_INSTRUCTIONS_TOKENS = 5000;
const HOUR_SECONDS = 3600;
const SMALLEST_DOLLARS = 0.005;

/** The tokens that Waymark would take out of a standing prompt. A small one cannot have had all that it defers. */
export function slimmedFrom(host: HostFacts | undefined, standingTokens: number): number {
  return Math.min(host?.slimmedTokens ?? 0, standingTokens / 3);
}

export function addHabits(habits: Habits, request: PricedRequest, from: { host: string; hadWaymark: boolean }): void {
  const { row, price, miss, unit, fill } = request;
  const sent = tokensSent(row);
  const missed = (miss?.cost ?? 0) * unit;
  if (miss?.afterPause) habits.pauses += missed * Math.max(0, 1 - (fill.standing + FRESH_START_TOKENS) / sent);
  // An edit of Waymark's loses the cache on purpose, and a provider that caches nothing is no habit of the user's.
  else if (!row.marks && row.cacheRead + row.cacheWrite > 0) habits.misses += missed;
  if (row.only === "poll") habits.polls += price.cost * unit;
  habits.longContexts += Math.max(0, sent - LONG_CONTEXT_TOKENS) * request.standingDollars;
  const slimmed = from.hadWaymark ? 0 : slimmedFrom(findHost(from.host), fill.standing);
  habits.standing += Math.max(0, slimmed - OWN_TOKENS) * request.standingDollars;
  if (row.model?.includes("claude") && !row.longWrite) {
    const wouldHaveHit = miss?.afterPause && miss.idleSeconds < HOUR_SECONDS;
    const stillWritten = wouldHaveHit ? row.cacheWrite - miss.cost / (price.write - price.read) : row.cacheWrite;
    habits.longCache += (wouldHaveHit ? missed : 0) - stillWritten * (LONG_WRITE_PRICE - price.write) * unit;
  }
}

const sizeOf = ({ tokens, times }: Costly): number => Math.round(tokens / times);
const count = (value: number): string => value.toLocaleString("en");

function aboutFiles({ instructions, files, tools }: Spending["costliest"]): Saving[] {
  const savings: Saving[] = [];
  const long = instructions.find((file) => sizeOf(file) > LONG_INSTRUCTIONS_TOKENS);
  if (long) {
    savings.push({
      kind: "instructions",
      advice: `Shorten ${long.name}, whose ${count(sizeOf(long))} tokens go with every request. Move what concerns one folder or task into a file that is read when needed.`,
      dollars: long.dollars * (1 - LONG_INSTRUCTIONS_TOKENS / sizeOf(long)),
    });
  }
  const [file] = files;
  if (file) {
    savings.push({
      kind: "file",
      advice: `Split ${file.name}, or have it read by outline. It was read ${plural(file.times, "time")}, at ${count(sizeOf(file))} tokens on average.`,
      dollars: file.dollars,
    });
  }
  const tool = tools.find(({ name }) => name.includes("__") && !name.includes("waymark"));
  if (tool) {
    savings.push({
      kind: "tool",
      advice: `Ask ${tool.name} for less. Its results are ${count(sizeOf(tool))} tokens on average.`,
      dollars: tool.dollars,
    });
  }
  return savings;
}

/** The three largest. */
export function chooseSavings(habits: Habits, costliest: Spending["costliest"]): Saving[] {
  const savings: Saving[] = [
    {
      kind: "pauses",
      advice: "Hand off or start afresh before a break. After one, the whole context is written to the cache again.",
      dollars: habits.pauses,
    },
    {
      kind: "long-cache",
      advice: "Turn on the one-hour cache. Your pauses of under an hour cost more than its dearer writes would.",
      dollars: habits.longCache,
    },
    {
      kind: "long-contexts",
      advice: `Hand off or start afresh by ${count(LONG_CONTEXT_TOKENS)} tokens. Every request pays for all that came before it.`,
      dollars: habits.longContexts,
    },
    {
      kind: "polls",
      advice: "Have the agent wait for long commands, and not poll them. Waymark asks it to, once it is installed.",
      dollars: habits.polls,
    },
    {
      kind: "misses",
      advice:
        "Keep the model and the tools the same through a conversation. The cache was lost with no pause before it.",
      dollars: habits.misses,
    },
    {
      kind: "standing",
      advice: "Defer the host's tools that you do not use. Waymark does, once it is installed.",
      dollars: habits.standing,
    },
    ...aboutFiles(costliest),
  ];
  const worthwhile = savings.filter(({ dollars }) => dollars >= SMALLEST_DOLLARS);
  return worthwhile.sort((a, b) => b.dollars - a.dollars).slice(0, 3);
}
