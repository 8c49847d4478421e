import { type Stats, statSync } from "node:fs";

/** File times are this coarse on some systems, so a file this young may change again without showing it. */
const COARSE_CLOCK_MS = 2000;
const FINE_CLOCK_MS = 50;

/** What identifies the content of a file, or the names in a folder, without reading it. */
export type Stamp = [size: number, mtimeMs: number, ctimeMs: number, inode: number];

/** A file's stamp, or `undefined` while the file is too young to tell. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): Stamp | undefined {
  const tooYoung = ctimeMs % 1000 === 0 ? COARSE_CLOCK_MS : FINE_CLOCK_MS;
  return Math.abs(Date.now() - ctimeMs) < tooYoung ? undefined : [size, mtimeMs, ctimeMs, ino];
}

/** Whether a file is known to be as it was when it was stamped. */
export function hasStamp(stats: Stats | undefined, stamp: Stamp | null | undefined): boolean {
  if (!stats || !stamp) return false;
  return stats.size === stamp[0] && stats.mtimeMs === stamp[1] && stats.ctimeMs === stamp[2] && stats.ino === stamp[3];
}

/** A path's stats, or `undefined` if it is missing or out of reach. */
export function statsAt(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
