import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, hashOf, writeAtomically } from "@x/core";
import { assetPath } from "../assets.ts";

const KEEP_MS = 30 * DAY_MS;

/** JSON values on disk. Any fault reads as a miss, since everything here can be worked out again. */
export interface DiskCache {
  read<T>(key: string): T | undefined;
  write(key: string, value: unknown): void;
}

/** Removes the folders of other roots and builds that nothing has been written to for a month. */
function prune(parent: string): void {
  for (const name of readdirSync(parent).filter((each) => /^[\da-f]{12}-[\da-f]{16}$/.test(each))) {
    const folder = join(parent, name);
    if (Date.now() - statSync(folder).mtimeMs > KEEP_MS) rmSync(folder, { recursive: true, force: true });
  }
}

/** The cache of one root, filed under `identity`. With `dir` false it keeps nothing. */
export function openDiskCache(dir: string | false, identity: string): DiskCache {
  if (!dir) return { read: () => undefined, write: () => undefined };
  let folder: string | undefined;
  let writable = true;
  let pruned = false;
  const fileOf = (key: string): string => {
    folder ??= join(dir, "nav", `${readFileSync(assetPath("build.txt"), "utf8")}-${hashOf(identity, 16)}`);
    return join(folder, `${hashOf(key, 24)}.json`);
  };
  return {
    read<T>(key: string): T | undefined {
      try {
        return JSON.parse(readFileSync(fileOf(key), "utf8")) as T;
      } catch {
        return undefined;
      }
    },
    write(key, value): void {
      if (!writable) return;
      try {
        writeAtomically(fileOf(key), JSON.stringify(value));
        if (!pruned) prune(join(dir, "nav"));
        pruned = true;
      } catch {
        writable = false;
      }
    },
  };
}
