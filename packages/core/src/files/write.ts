import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { newId } from "../ids.ts";

/** Creates a folder and its parents so that only their owner can enter them. */
export function makePrivateDir(dir: string): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
}

/** Replaces a file so that a reader sees the old content or the new, never a part. Not for logs that others append to. */
export function writeAtomically(file: string, content: string | Uint8Array, mode = 0o600): void {
  mkdirSync(dirname(file), { recursive: true, mode: mode & 0o044 ? 0o777 : 0o700 });
  const draft = `${file}.${newId("", 8)}.tmp`;
  try {
    writeFileSync(draft, content, { mode, flag: "wx" });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
