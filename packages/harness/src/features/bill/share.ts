// One transcript's share of the bill. It is cached, since most of a person's transcripts never change again.
import { join } from "node:path";
import { hashOf, readIfPresent, writeAtomically } from "@x/core/internal";
import type { TranscriptInfo } from "@x/sessions";
import { describeSkipped } from "@x/sessions/recorded";
import { type Ledger, readLedger } from "./ledger.ts";
import type { PriceTable } from "./prices.ts";
import { priceRequests } from "./requests.ts";
import { addHabits, type Habits, noHabits } from "./savings.ts";
import { addRequest, emptyTally, type Tally } from "./tally.ts";

/** What a transcript's counted requests came to, as plain JSON. */
export interface Share {
  title: string;
  /** The times of the first and the last, in milliseconds. */
  startedAt: number;
  endedAt: number;
  tally: Tally;
  habits: Habits;
  /** The dollars that one token of the standing prompt came to, and the most tokens that it can have had. */
  standingDollars: number;
  standingTokens: number;
}

/** How to price a transcript, and which of its requests count. */
export interface ShareOptions {
  home: string;
  /** Changes whenever the transcript, a price or the time zone does. */
  stamp: string;
  priceOf: PriceTable;
  /** Called once for each request, in order. */
  counts(key: string | undefined, at: number): boolean;
  /** Lines that could not be read are told of here. */
  problems: string[];
  /** Called if the cache does not have it. */
  beforeReading?(): void;
}

interface Cached {
  stamp: string;
  /** Each request's key and time, and a 1 for each that was counted. Flat lists parse faster than pairs. */
  keys: string[];
  times: number[];
  counted: string;
  share: Share;
  skipped: number;
}

/** Raise it when a share's contents, or the way to work them out, change. */
const VERSION = 5;

function workOut(info: TranscriptInfo, ledger: Ledger, priceOf: PriceTable, counted: string): Share {
  const share: Share = {
    title: ledger.title,
    startedAt: ledger.rows[counted.indexOf("1")]?.at ?? 0,
    endedAt: ledger.rows[counted.lastIndexOf("1")]?.at ?? 0,
    tally: emptyTally(),
    habits: noHabits(),
    standingDollars: 0,
    standingTokens: 0,
  };
  const from = { host: info.host, hadWaymark: ledger.hadWaymark };
  for (const request of priceRequests(ledger, priceOf, (index) => counted[index] === "1")) {
    addRequest(share.tally, request, info);
    if (!request.isCounted) continue;
    addHabits(share.habits, request, from);
    share.standingDollars += request.standingDollars;
    share.standingTokens = Math.max(share.standingTokens, request.fill.standing + request.fill.user);
  }
  return share;
}

function readCached(file: string, stamp: string): Cached | undefined {
  try {
    const cached: Cached = JSON.parse(readIfPresent(file) ?? "{}");
    return cached.stamp === stamp ? cached : undefined;
  } catch {
    // A damaged cache is written again.
    return undefined;
  }
}

const cacheFile = (home: string, { file }: TranscriptInfo): string =>
  join(home, "cache", `bill-${VERSION}`, `${hashOf(file, 16)}.json`);

export const isCached = (info: TranscriptInfo, { home, stamp }: Pick<ShareOptions, "home" | "stamp">): boolean =>
  readCached(cacheFile(home, info), stamp) !== undefined;

/** Nothing if none of its requests counts. */
export function shareOf(info: TranscriptInfo, options: ShareOptions): Share | undefined {
  const { home, stamp, priceOf, counts, problems } = options;
  const file = cacheFile(home, info);
  const cached = readCached(file, stamp);
  if (!cached) options.beforeReading?.();
  const ledger = cached ? undefined : readLedger(info);
  const keys = cached?.keys ?? ledger?.rows.map(({ key = "" }) => key) ?? [];
  const times = cached?.times ?? ledger?.rows.map(({ at }) => at) ?? [];
  const counted = times.map((at, index) => (counts(keys[index], at) ? "1" : "0")).join("");
  const skipped = cached?.skipped ?? ledger?.skipped ?? 0;
  problems.push(...describeSkipped(info.file, skipped));
  let share = cached?.share;
  if (!share || (cached?.counted !== counted && counted.includes("1"))) {
    share = workOut(info, ledger ?? readLedger(info), priceOf, counted);
    try {
      writeAtomically(file, JSON.stringify({ stamp, keys, times, counted, share, skipped } satisfies Cached));
    } catch {
      // Without a cache the bill is only slower.
    }
  }
  return counted.includes("1") ? share : undefined;
}
