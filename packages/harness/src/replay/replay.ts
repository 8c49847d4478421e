import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { describeError, type Env } from "@x/core";
import { HOSTS } from "@x/core/hosts";
import type { CachePrices } from "@x/handoff";
import { createHarness } from "../harness.ts";
import { addFill, emptyFill, type Fill } from "./fill.ts";
import { type Played, type PlayOptions, play } from "./play.ts";
import { findConversations, type RecordedContext, readContexts, titleOf } from "./sources.ts";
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
  cache?: CachePrices;
  /** Plays every conversation as if its host did, or did not, let old results be replaced. */
  editsHistory?: boolean;
  signal?: AbortSignal;
  onProgress?(progress: { files: number; filesDone: number; conversations: number }): void;
}

/** One context that was replayed. */
export type Replayed = Played & { id: string; host: string; title: string };

/** What `replay` found. */
export interface Replay {
  cache: CachePrices;
  all: ReplaySummary;
  hosts: Array<ReplaySummary & { host: string; editsHistory: boolean }>;
  fill: Fill;
  /** Requests that followed a long pause, and the share of the whole bill that went on filling the cache again. */
  cold: { requests: number; share: number };
  items: Replayed[];
  /** Older transcripts that were not read. */
  omitted: number;
  problems: string[];
}

/** Each context gets an empty folder and home, so nothing of the user's is read or written. No command is run. */
async function playInScratch(recorded: RecordedContext, options: PlayOptions): Promise<Played> {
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
  const files = [...named, ...found.slice(0, limit)];
  const editsHistory = (host: string): boolean => {
    const known = HOSTS.find(({ id }) => host.startsWith(id));
    return options.editsHistory ?? (known ? known.editsHistory === true : true);
  };

  const items: Replayed[] = [];
  const fill = emptyFill();
  for (const [filesDone, file] of files.entries()) {
    try {
      for (const recorded of readContexts(file, problems)) {
        options.onProgress?.({ files: files.length, filesDone, conversations: items.length });
        // A signal is handled only between turns of the event loop.
        await breathe(undefined, { signal: options.signal });
        const host = String(recorded.host ?? "unknown");
        const played = await playInScratch(recorded, { cache, editsHistory: editsHistory(host) });
        addFill(fill, recorded);
        items.push({ id: recorded.id, host, title: titleOf(recorded), ...played });
      }
    } catch (error) {
      if (named.includes(file) || options.signal?.aborted) throw error;
      problems.push(describeError(error).split("\n")[0] ?? "");
    }
  }

  const total = (key: "cost" | "coldCost" | "coldRequests"): number =>
    items.reduce((sum, { without }) => sum + without[key], 0);
  const hosts = [...new Set(items.map(({ host }) => host))].sort();
  return {
    cache,
    all: summarise(items),
    hosts: hosts.map((host) => ({
      host,
      editsHistory: editsHistory(host),
      ...summarise(items.filter((item) => item.host === host)),
    })),
    fill,
    cold: { requests: total("coldRequests"), share: total("coldCost") / (total("cost") || 1) },
    items,
    omitted: Math.max(0, found.length - limit),
    problems,
  };
}
