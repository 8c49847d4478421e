import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, errorCode } from "@x/core";

/** Days that a notebook or a handoff is kept after its last change. */
export const RETENTION_DAYS = 30;

/** The logs in one of our folders, by file name. */
export function logsIn(dir: string): string[] {
  try {
    return readdirSync(dir).filter((name) => /^[0-9a-z]{12,32}\.jsonl$/.test(name));
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    throw error;
  }
}

/** Deletes the logs in `dir` that nobody has written to for `days`. */
export function expireLogs(dir: string, now: Date, days: number): void {
  for (const name of logsIn(dir)) {
    const stats = lstatSync(join(dir, name), { throwIfNoEntry: false });
    if (stats?.isFile() && now.getTime() - stats.mtimeMs > days * DAY_MS) rmSync(join(dir, name), { force: true });
  }
}
