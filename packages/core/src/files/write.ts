import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "../errors.ts";
import { newId } from "../ids.ts";

function makeDir(dir: string, mode: number): void {
  try {
    mkdirSync(dir, { recursive: true, mode });
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    // Node reports a read-only file system as ENOENT here. Making only the first missing folder gives the real cause.
    let first = dir;
    while (dirname(first) !== first && !existsSync(dirname(first))) first = dirname(first);
    mkdirSync(first, { mode });
    mkdirSync(dir, { recursive: true, mode });
  }
}

/** Creates a folder and its parents so that only their owner can enter them. */
export function makePrivateDir(dir: string): void {
  makeDir(dir, 0o700);
}

/** Replaces a file so that a reader sees the old content or the new, never a part. Not for logs that others append to. */
export function writeAtomically(file: string, content: string | Uint8Array, mode = 0o600): void {
  makeDir(dirname(file), mode & 0o044 ? 0o777 : 0o700);
  const draft = `${file}.${newId("", 8)}.tmp`;
  try {
    writeFileSync(draft, content, { mode, flag: "wx" });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
