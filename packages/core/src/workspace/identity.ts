import { existsSync, linkSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flushName } from "../files/flush.ts";
import { writeAtomically } from "../files/write.ts";
import { hashOf } from "../hash.ts";
import { newId } from "../ids.ts";
import { undecidedCopy } from "./copies.ts";
import type { GitLayout } from "./git.ts";
import { idFile, readId, stateDirOf } from "./ids.ts";
import { folderKey, placeOf, readPlaces, writePlace } from "./places.ts";

export const pathId = (folder: string): string => `dir-${hashOf(folder, 20)}`;
const derivedId = (git: GitLayout): string => `git-${hashOf(`${git.commonDir}\0${statSync(git.commonDir).ino}`, 20)}`;

/** A folder outside git has nowhere to keep its id, so the home keeps it under the folder's key. */
const keyFile = (home: string, key: string): string => join(home, "folders", key);

function folderId(root: string, home: string): string {
  const key = folderKey(root);
  const known = key && readId(keyFile(home, key));
  if (known) return known;
  const byPath = pathId(root);
  const places = readPlaces(stateDirOf(home, byPath));
  const hasMovedAway = places.length > 0 && places.every((place) => place.root !== root);
  return hasMovedAway ? pathId(`${root}\0${key}`) : byPath;
}

/** State that gathered before the repository had an id: in a sandbox, or before `git init`. */
function earlierId(git: GitLayout, home: string): string | undefined {
  const derived = derivedId(git);
  if (existsSync(stateDirOf(home, derived))) return derived;
  const id = folderId(git.root, home);
  const dir = stateDirOf(home, id);
  if (!existsSync(dir)) return undefined;
  // A clone that was put where a deleted folder stood is another project.
  const places = readPlaces(dir);
  const key = folderKey(git.root);
  return places.length === 0 || places.some((place) => place.key === key) ? id : undefined;
}

/** The id in a repository's own file, or the one that it uses meanwhile if it is an undecided copy. */
function givenId(git: GitLayout, home: string): string | undefined {
  const id = readId(idFile(git));
  try {
    return id && (undecidedCopy(git, id, home)?.id ?? id);
  } catch {
    // A home that cannot be read has nothing that a copy could inherit.
    return id;
  }
}

/** The id that a repository has been given, or that it or a folder has state under. Nothing is written. */
export function existingId(root: string, git: GitLayout | undefined, home: string): string | undefined {
  if (git) return givenId(git, home) ?? earlierId(git, home);
  const id = folderId(root, home);
  return existsSync(stateDirOf(home, id)) ? id : undefined;
}

function repositoryId(git: GitLayout, home: string): string {
  const file = idFile(git);
  const known = givenId(git, home);
  if (known) return known;

  // Where git's folder cannot be written, as in a sandbox, the id is derived from it. If state has gathered
  // under that id by the time we can write, it becomes the lasting one.
  const earlier = earlierId(git, home);
  const id = earlier ?? newId("", 20);
  const draft = `${file}.${newId("", 8)}`;
  try {
    writeFileSync(draft, `${id}\n`, { flush: true });
  } catch {
    return earlier ?? derivedId(git);
  }
  try {
    // A link appears whole or not at all, so of several first users exactly one wins.
    linkSync(draft, file);
  } catch {
    if (!existsSync(file)) writeFileSync(file, `${id}\n`);
  } finally {
    rmSync(draft, { force: true });
  }
  // Without its id, a repository would not find the memory that is flushed under it.
  flushName(file);
  return readId(file) ?? earlier ?? derivedId(git);
}

function notePlace(id: string, root: string, git: GitLayout | undefined, home: string): void {
  try {
    const place = placeOf(stateDirOf(home, id), root, git);
    if (place.isKnown) return;
    writePlace(stateDirOf(home, id), place);
    if (!git && place.key) writeAtomically(keyFile(home, place.key), `${id}\n`);
  } catch {
    // A home that cannot be written is reported by whoever has something to keep there.
  }
}

/** The id of a repository, minted on first use, or of a folder outside git. Its state notes where it is used. */
export function workspaceId(root: string, git: GitLayout | undefined, home: string): string {
  const id = git ? repositoryId(git, home) : folderId(root, home);
  notePlace(id, root, git, home);
  return id;
}
