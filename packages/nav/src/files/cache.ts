import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, hashOf, writeAtomically } from "@x/core/internal";
import { assetPath } from "../assets.ts";

const KEEP_MS = 30 * DAY_MS;

/** JSON values and bytes on disk. Any fault reads as a miss, since everything here can be worked out again. */
export interface DiskCache {
  read<T>(key: string): T | undefined;
  write(key: string, value: unknown): void;
  readBytes(key: string): Buffer | undefined;
  /** `readBytes` into one buffer that the next call overwrites, so that reading much leaves nothing to collect. */
  lendBytes(key: string): Buffer | undefined;
  /** Says whether they were stored. */
  writeBytes(key: string, bytes: Uint8Array | string): boolean;
}

/** Removes the folders of other roots and builds that nothing has been written to for a month. */
function prune(parent: string): void {
  for (const name of readdirSync(parent).filter((each) => /^[\da-f]{12}-[\da-f]{16}$/.test(each))) {
    const folder = join(parent, name);
    if (Date.now() - statSync(folder).mtimeMs > KEEP_MS) rmSync(folder, { recursive: true, force: true });
  }
}

/** The cache of one root, filed under `identity`. With `dir` false it keeps nothing. */
export function openDiskCache(dir: string | false, identity: string, assets?: string): DiskCache {
  let folder: string | undefined;
  let writable = true;
  let pruned = false;
  const fileOf = (parent: string, key: string): string => {
    folder ??= join(parent, "nav", `${readFileSync(assetPath("build.txt", assets), "utf8")}-${hashOf(identity, 16)}`);
    return join(folder, hashOf(key, 24));
  };
  function readBytes(key: string): Buffer | undefined {
    try {
      return dir ? readFileSync(fileOf(dir, key)) : undefined;
    } catch {
      return undefined;
    }
  }
  let lent = Buffer.alloc(0);
  function readIntoLent(file: string): Buffer {
    const handle = openSync(file, "r");
    try {
      const { size } = fstatSync(handle);
      if (lent.length < size) lent = Buffer.allocUnsafeSlow(2 * size);
      return lent.subarray(0, readSync(handle, lent, 0, size, 0));
    } finally {
      closeSync(handle);
    }
  }
  function lendBytes(key: string): Buffer | undefined {
    try {
      return dir ? readIntoLent(fileOf(dir, key)) : undefined;
    } catch {
      return undefined;
    }
  }
  function writeBytes(key: string, bytes: Uint8Array | string): boolean {
    if (!dir || !writable) return false;
    try {
      writeAtomically(fileOf(dir, key), bytes);
      if (!pruned) prune(join(dir, "nav"));
      pruned = true;
    } catch {
      writable = false;
    }
    return writable;
  }
  return {
    readBytes,
    lendBytes,
    writeBytes,
    read<T>(key: string): T | undefined {
      const bytes = readBytes(key);
      try {
        return bytes && (JSON.parse(bytes.toString()) as T);
      } catch {
        return undefined;
      }
    },
    write: (key, value) => dir && writeBytes(key, JSON.stringify(value)),
  };
}
