import { lstatSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, errorCode, isReplicated } from "@x/core/internal";

/** Days that a notebook or a handoff is kept after it was last written or read. */
export const RETENTION_DAYS = 30;
/** Days that we remember that a log expired. */
const MARK_DAYS = 365;
const HOUR_MS = 3_600_000;

const markOf = (file: string): string => `${file}.expired`;

function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    throw error;
  }
}

/** The logs in one of our folders, by file name. */
export function logsIn(dir: string): string[] {
  return namesIn(dir).filter((name) => /^[0-9a-z]{12,32}\.jsonl$/.test(name));
}

function idleMs(file: string, now: Date): number {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats?.isFile() ? now.getTime() - stats.mtimeMs : 0;
}

/** Notes that a log was read, which puts off its expiry as a write does. */
export function markUsed(file: string, now: Date): void {
  try {
    if (idleMs(file, now) > HOUR_MS) utimesSync(file, now, now);
  } catch {
    // Reading must work in a home that cannot be written.
  }
}

/** When a log last expired, as ISO time. */
export function expiredAt(file: string): string | undefined {
  return lstatSync(markOf(file), { throwIfNoEntry: false })?.mtime.toISOString();
}

/**
 * Deletes the logs in `dir` that nobody has used for `days`. A replicated log stays as long as the database keeps it,
 * since another machine may be using it, and replicas must agree.
 */
export function expireLogs(dir: string, now: Date, days: number): void {
  for (const file of logsIn(dir).map((name) => join(dir, name))) {
    if (idleMs(file, now) <= days * DAY_MS || isReplicated(file)) continue;
    writeFileSync(markOf(file), "", { mode: 0o600 });
    rmSync(file, { force: true });
    rmSync(`${file}.damaged`, { force: true });
  }
  for (const name of namesIn(dir).filter((each) => each.endsWith(".expired"))) {
    if (idleMs(join(dir, name), now) > MARK_DAYS * DAY_MS) rmSync(join(dir, name), { force: true });
  }
}
