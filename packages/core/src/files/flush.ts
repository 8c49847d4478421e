import { closeSync, fsyncSync, openSync } from "node:fs";
import { dirname, resolve } from "node:path";

function flushFolder(dir: string): void {
  let fd: number | undefined;
  try {
    fd = openSync(dir, "r");
    fsyncSync(fd);
  } catch {
    // Windows and some file systems cannot flush a folder, and a folder above ours may not be readable.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** Flushes the folder that names `file`. For a new file it flushes those above too, since they may be new as well. */
export function flushName(file: string, { isNew = false } = {}): void {
  let dir = dirname(resolve(file));
  flushFolder(dir);
  while (isNew && dirname(dir) !== dir) {
    dir = dirname(dir);
    flushFolder(dir);
  }
}
