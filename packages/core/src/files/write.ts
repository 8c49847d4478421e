import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "../errors.ts";
import { newId } from "../ids.ts";

export function makeDir(dir: string, mode: number): void {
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

/** Windows refuses to rename over a file while a reader or a virus scanner has it open, which is never for long. */
function replaceFile(draft: string, file: string): void {
  for (let waitMs = 5; ; waitMs *= 2) {
    try {
      renameSync(draft, file);
      return;
    } catch (error) {
      const isBusy = process.platform === "win32" && /^E(?:PERM|ACCES|BUSY)$/.test(errorCode(error) ?? "");
      if (!isBusy || waitMs > 1000) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
}

/**
 * Replaces a cache or other passing state of ours, so that a reader sees the old content or the new. Every run and hook
 * does this, so it loads nothing, flushes nothing and follows no link. What must last goes through `writeDurably`.
 */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  makePrivateDir(dirname(file));
  const draft = `${file}.${newId("", 8)}.tmp`;
  try {
    writeFileSync(draft, content, { mode: 0o600, flag: "wx" });
    replaceFile(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
