import { appendFileSync, existsSync, lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, LAST_RUN_FILE, LEDGER_FILE, writeAtomically } from "@x/core/internal";
import { type Entry, entriesIn, removeEntry } from "./catalogue.ts";
import { isPlainOrAbsent, readOwnFile } from "./folders.ts";
import { mayBeLive, recordFile, SILENCE_MS } from "./record.ts";

export interface Limits {
  quotaBytes: number;
  retentionDays: number;
}

/** What a prune removed, and what is left. */
export interface Pruned {
  removed: number;
  freedBytes: number;
  kept: number;
  keptBytes: number;
}

const LEDGER_DAYS = 90;
const SWEEP_EVERY_MS = 3_600_000;
const usageFile = (dir: string): string => join(dir, "usage");

/** Whether a capture is being written, or was when the folder was listed, so that the list of its files is stale. */
function isRunning({ dir, id, changed }: Entry): boolean {
  try {
    return mayBeLive(dir, id) || (lstatSync(recordFile(dir, id), { throwIfNoEntry: false })?.mtimeMs ?? 0) > changed;
  } catch {
    // A record is unreadable for a moment as it is first written.
    return Date.now() - changed < SILENCE_MS;
  }
}

/** Removes expired captures, then the oldest until the rest fit. Running ones stay, and so does `spare`. */
export function prune(
  dir: string,
  limits: Limits,
  now: Date,
  options: { spare?: string; standing?: Limits } = {},
): Pruned {
  const result: Pruned = { removed: 0, freedBytes: 0, kept: 0, keptBytes: 0 };
  const oldest = now.getTime() - limits.retentionDays * DAY_MS;
  let full = false;
  for (const entry of entriesIn(dir)) {
    full ||= result.keptBytes + entry.bytes > limits.quotaBytes;
    if ((full || entry.changed < oldest) && entry.id !== options.spare && !isRunning(entry)) {
      removeEntry(entry);
      result.removed++;
      result.freedBytes += entry.bytes;
    } else {
      result.kept++;
      result.keptBytes += entry.bytes;
    }
  }
  for (const name of readdirSync(dir)) {
    const isLedger = LEDGER_FILE.test(name);
    if (!isLedger && !LAST_RUN_FILE.test(name)) continue;
    const stats = lstatSync(join(dir, name), { throwIfNoEntry: false });
    const limit = isLedger ? now.getTime() - LEDGER_DAYS * DAY_MS : oldest;
    if (stats?.isFile() && stats.mtimeMs < limit) rmSync(join(dir, name), { force: true });
  }
  writeAtomically(usageFile(dir), `${now.getTime()} ${(options.standing ?? limits).retentionDays} ${result.keptBytes}`);
  return result;
}

/** `usage` holds when the folder was last pruned, the days in force, its size then, and each capture's size since. */
function readUsage(dir: string): { at: number; days: number; sizes: number[] } {
  const [at = 0, days = 0, ...sizes] = String(readOwnFile(usageFile(dir)) ?? "")
    .split(" ")
    .map(Number);
  return { at, days, sizes };
}

/** Repositories that are no longer used would otherwise keep their captures for ever. */
function expireOthers(reposDir: string, now: Date): void {
  for (const name of readdirSync(reposDir)) {
    const dir = join(reposDir, name, "captures");
    const { at, days, sizes } = readUsage(dir);
    if (days > 0 && now.getTime() - at > DAY_MS && sizes.some(Boolean)) {
      prune(dir, { quotaBytes: Number.POSITIVE_INFINITY, retentionDays: days }, now);
    }
  }
}

/** Counts a new capture against the quota. The folder is listed only when it may be over, or once an hour. */
export function enforceQuota(
  dir: string,
  added: { id: string; bytes: number },
  limits: Limits,
  now: Date,
  reposDir: string,
): void {
  const { at, sizes } = readUsage(dir);
  const total = sizes.reduce((all, bytes) => all + bytes, added.bytes);
  const due = !(Math.abs(now.getTime() - at) < SWEEP_EVERY_MS);
  if (!due && total <= limits.quotaBytes && sizes.length < 2000 && isPlainOrAbsent(usageFile(dir))) {
    appendFileSync(usageFile(dir), ` ${added.bytes}`, { mode: 0o600 });
    return;
  }
  // Going a tenth below the quota spares the next runs another listing.
  const quotaBytes = total > limits.quotaBytes ? limits.quotaBytes * 0.9 : limits.quotaBytes;
  prune(dir, { ...limits, quotaBytes }, now, { spare: added.id });
  if (due && dir.startsWith(reposDir) && existsSync(reposDir)) expireOthers(reposDir, now);
}
