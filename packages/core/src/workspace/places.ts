// Where each state folder has been used, so that state can follow a folder that is renamed.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../files/read.ts";
import { fileLogStorage } from "../log/storage.ts";
import type { GitLayout } from "./git.ts";

/** A folder that uses a state. */
export interface Place {
  root: string;
  kind: "folder" | "repository" | "worktree";
  /** See `folderKey`. */
  key?: string;
  /** The paths that it had before, oldest first. */
  former: string[];
}

export const PLACES_FILE = "places.jsonl";

/**
 * Names a folder in a way that survives a rename. An inode alone is reused, so there is no key where the file system
 * keeps no time of birth.
 */
export function folderKey(folder: string): string | undefined {
  const stats = statSync(folder, { bigint: true, throwIfNoEntry: false });
  return stats && stats.birthtimeNs > 0n ? `${stats.ino}-${stats.birthtimeNs}` : undefined;
}

function parsePlace(line: string): Place | undefined {
  try {
    const { root, kind, key, former } = JSON.parse(line);
    const isSound = typeof root === "string" && Array.isArray(former);
    return isSound ? { root, kind, key, former: former.map(String) } : undefined;
  } catch {
    return undefined;
  }
}

/** The places that a state was last seen in, oldest first. One that has moved counts once, under its latest path. */
export function readPlaces(stateDir: string): Place[] {
  const places = new Map<string, Place>();
  for (const line of (readIfPresent(join(stateDir, PLACES_FILE)) ?? "").split("\n")) {
    const place = line && parsePlace(line);
    if (!place) continue;
    places.delete(place.former.at(-1) ?? "");
    places.delete(place.root);
    places.set(place.root, place);
  }
  return [...places.values()];
}

function kindOf(git: GitLayout | undefined): Place["kind"] {
  if (!git) return "folder";
  return existsSync(join(git.dir, "commondir")) ? "worktree" : "repository";
}

/** The place that `root` is, and whether the state folder already knows it so. */
export function placeOf(stateDir: string, root: string, git: GitLayout | undefined): Place & { isKnown: boolean } {
  const places = readPlaces(stateDir);
  const kind = kindOf(git);
  const key = folderKey(root);
  const same = places.find((place) => place.root === root);
  if (same) return { root, kind, key, former: same.former, isKnown: same.kind === kind && same.key === key };
  // A move to another disk changes the key. Linked worktrees come and go, so only their key can tell.
  const isGone = (place: Place): boolean => place.kind === "repository" && !existsSync(place.root);
  const before =
    places.find((place) => key !== undefined && place.key === key) ??
    (kind === "repository" ? places.findLast(isGone) : undefined);
  return { root, kind, key, former: before ? [...before.former, before.root] : [], isKnown: false };
}

export function writePlace(stateDir: string, { root, kind, key, former }: Place): void {
  const line = JSON.stringify({ v: 1, root, kind, key, former });
  fileLogStorage(join(stateDir, PLACES_FILE), { flush: false }).append(`\n${line}\n`);
}
