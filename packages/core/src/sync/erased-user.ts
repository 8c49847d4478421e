// A user who is erased from the store must also go from each replica, or the next sync would bring them back.
import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../files/read.ts";
import { writeAtomically } from "../files/write.ts";
import { hashOf } from "../hash.ts";
import { captureFoldersOf, ownFilesIn } from "../stores/capture-folders.ts";
import { stateDirOf, stateIds } from "../workspace/ids.ts";

const markOf = (home: string): string => join(home, "user-erased");

/** Where a state keeps how far it has been synced. */
export const progressDir = (stateDir: string): string => join(stateDir, "cache", "sync");

const statesIn = (home: string): string[] => stateIds(home).map((id) => stateDirOf(home, id));

const syncedStates = (home: string): string[] => statesIn(home).filter((dir) => existsSync(progressDir(dir)));

/** What stands for a user where their name must not stay: in a folder's name, and in the list of erased users. */
export const keyOfUser = (name: string): string => hashOf(`name ${name}`, 24);

/** The time of the last erasure that this home has carried out. */
export const knownErasure = (home: string): string | undefined => readIfPresent(markOf(home))?.trim();

export const noteErasure = (home: string, at: string): void => writeAtomically(markOf(home), at);

/** Whether a home may hold anything from before an erasure. One that was made since and has never synced does not. */
export function predatesErasure(home: string, at: string): boolean {
  const made = statSync(home, { throwIfNoEntry: false })?.birthtimeMs;
  if (made === undefined || (knownErasure(home) ?? "") >= at) return false;
  return made < Date.parse(at) || syncedStates(home).length > 0;
}

/** Deletes a user's data. Of a home that is not theirs alone, only global memory and the synced projects go. */
export function eraseReplica(home: string, { erasedAt, ownsHome }: { erasedAt?: string; ownsHome?: boolean }): void {
  const parts = ["memory", "conversations", "images", "cache"].map((name) => join(home, name));
  const states = ownsHome ? statesIn(home) : syncedStates(home);
  // These go first: if that fails, the state still says where they are.
  const captures = states.flatMap(captureFoldersOf).flatMap((dir) => ownFilesIn(dir).map((name) => join(dir, name)));
  for (const path of [...captures, ...(ownsHome ? [home] : [...parts, ...states])]) {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
  if (erasedAt) noteErasure(home, erasedAt);
}
