import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { type Config, describeError, type Env } from "@x/core";
import { HOSTS } from "@x/core/hosts";
import type { CachePrices } from "@x/handoff";
import { createRepeatCheck } from "@x/sessions/recorded";
import { emptyFill, type Fill } from "../features/bill/parts.ts";
import { openPriceTable } from "../features/bill/prices.ts";
import { createHarness } from "../harness.ts";
import { addFill } from "./fill.ts";
import { type Played, type PlayOptions, play } from "./play.ts";
import { findConversations, oldestFirst, type RecordedContext, readContexts, titleOf } from "./sources.ts";
import { type ReplaySummary, summarise } from "./summary.ts";

/** The caches of today's leading models, and of the generation before. */
export const CACHES: Record<"current" | "older", CachePrices> = {
  current: { ttlSeconds: 1800, read: 0.05, write: 1.25 },
  older: { ttlSeconds: 300, read: 0.1, write: 1.25 },
};

/** Options of `replay`. */
export interface ReplayOptions {
  /** Transcripts, or folders of them. By default, those in the hosts' own folders. */
  paths?: readonly string[];
  env?: Env;
  since?: Date;
  /** How many of the transcripts that are found in folders to read, latest first. 100 by default. */
  limit?: number;
  /** Prices every request by this cache. By default recorded usage decides, and `CACHES.current` where there is none. */
  cache?: CachePrices;
  /** Dollars for a million tokens, as in the `prices` setting. */
  prices?: Config["prices"];
  /** Plays every conversation in a host that can replace any result as it arrives, and can or cannot edit history. */
  editsHistory?: boolean;
  signal?: AbortSignal;
  onProgress?(progress: { files: number; filesDone: number; conversations: number }): void;
}

/** One context that was replayed. If it already had Waymark, both sides are as recorded. */
export type Replayed = Played & { id: string; conversation: string; host: string; title: string; hadWaymark: boolean };

/** What `replay` found. */
export interface Replay {
  /** What was assumed, of every request or of those with no recorded usage. */
  cache: CachePrices;
  usesRecordedUsage: boolean;
  /** These two leave out the conversations that already had Waymark, which `hadWaymark` counts. */
  all: ReplaySummary;
  hosts: Array<ReplaySummary & { host: string; editsHistory: boolean }>;
  hadWaymark: number;
  fill: Fill;
  /** Requests that found the cache gone after a pause, and the share of the whole bill that went on filling the cache again. */
  cold: { requests: number; share: number };
  items: Replayed[];
  /** Older transcripts that were not read. */
  omitted: number;
  problems: string[];
}

/** Each context gets an empty folder and home, so nothing of the user's is read or written. No command is run. */
async function playInScratch(recorded: RecordedContext, options: PlayOptions): Promise<Played> {
  if (recorded.hadWaymark) return play(undefined, recorded, options);
  const top = mkdtempSync(join(tmpdir(), "waymark-replay-"));
  const cwd = join(top, "work");
  mkdirSync(cwd);
  const harness = createHarness({ cwd, home: join(top, "home"), env: { HOME: top }, without: ["run", "sessions"] });
  try {
    return await play(harness.conversation({ id: "replay", toolset: "lean" }), recorded, options);
  } finally {
    await harness.close();
    rmSync(top, { recursive: true, force: true });
  }
}

/** Plays past conversations through Waymark, and prices them with it and without. A file that is named must be readable. */
export async function replay(options: ReplayOptions = {}): Promise<Replay> {
  const { paths = [], cache = CACHES.current, limit = 100 } = options;
  const problems: string[] = [];
  const dirs = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  const named = paths.filter((path) => !dirs.includes(path));
  const found = findConversations({ ...options, dirs: paths.length > 0 ? dirs : undefined }, problems);
  const files = oldestFirst([...named, ...found.slice(0, limit)]);
  const priceOf = options.cache ? undefined : openPriceTable(options.prices);
  const repeatCheck = createRepeatCheck();

  function allowedBy(name: string): Pick<PlayOptions, "editsHistory" | "host"> {
    if (options.editsHistory !== undefined) return { editsHistory: options.editsHistory };
    const host = HOSTS.find(({ id }) => name.startsWith(id));
    return { host, editsHistory: host ? host.editsHistory === true : true };
  }

  const items: Replayed[] = [];
  const fill = emptyFill();
  for (const [filesDone, file] of files.entries()) {
    try {
      for (const recorded of readContexts(file, problems, repeatCheck)) {
        options.onProgress?.({ files: files.length, filesDone, conversations: items.length });
        // A signal is handled only between turns of the event loop.
        await breathe(undefined, { signal: options.signal });
        const host = String(recorded.host ?? "unknown");
        const played = await playInScratch(recorded, { cache, priceOf, ...allowedBy(host) });
        addFill(fill, recorded);
        const { id, conversation = `${file} ${items.length}`, hadWaymark = false } = recorded;
        items.push({ id, conversation, host, title: titleOf(recorded), hadWaymark, ...played });
      }
    } catch (error) {
      if (named.includes(file) || options.signal?.aborted) throw error;
      problems.push(describeError(error).split("\n")[0] ?? "");
    }
  }

  const total = (key: "cost" | "coldCost" | "coldRequests"): number =>
    items.reduce((sum, { without }) => sum + without[key], 0);
  const fresh = items.filter(({ hadWaymark }) => !hadWaymark);
  const hosts = [...new Set(fresh.map(({ host }) => host))].sort();
  return {
    cache,
    usesRecordedUsage: priceOf !== undefined,
    all: summarise(fresh),
    hosts: hosts.map((host) => ({
      host,
      editsHistory: allowedBy(host).editsHistory,
      ...summarise(fresh.filter((item) => item.host === host)),
    })),
    hadWaymark: summarise(items.filter(({ hadWaymark }) => hadWaymark)).conversations,
    fill,
    cold: { requests: total("coldRequests"), share: total("coldCost") / (total("cost") || 1) },
    items,
    omitted: Math.max(0, found.length - limit),
    problems,
  };
}
