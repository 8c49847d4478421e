// A repository that is copied with its `.git` has the original's id. It gets none of the original's state until a person
// has said whether the two are one project.
import { existsSync } from "node:fs";
import { hashOf } from "../hash.ts";
import { findGit, type GitLayout } from "./git.ts";
import { idFile, readId, stateDirOf } from "./ids.ts";
import { folderKey, readPlaces } from "./places.ts";

/** A copy for which nobody has chosen yet. */
export interface UndecidedCopy {
  /** The id of the state that it uses meanwhile. */
  id: string;
  /** The original's id, and a folder that uses it unless all are gone. */
  original: { id: string; root?: string };
}

/** Whether the repository whose id file says `id` is such a copy. Nothing is written. */
export function undecidedCopy(git: GitLayout, id: string, home: string): UndecidedCopy | undefined {
  const places = readPlaces(stateDirOf(home, id));
  if (places.length === 0 || places.some(({ root }) => root === git.root)) return undefined;
  const key = folderKey(git.root);
  if (key && places.some((place) => place.key === key)) return undefined;

  const others = places.flatMap(({ root }) => (existsSync(root) && findGit(root)) || []);
  const users = others.filter((other) => readId(idFile(other)) === id);
  // It is a new worktree of a repository that already uses the state.
  if (users.some(({ commonDir }) => commonDir === git.commonDir)) return undefined;
  const ownId = `copy-${hashOf(`${id}\0${folderKey(git.commonDir) ?? git.commonDir}`, 20)}`;
  // With no original left it has been moved, unless it was seen to be a copy before.
  if (users.length === 0 && !existsSync(stateDirOf(home, ownId))) return undefined;
  return { id: ownId, original: { id, root: users[0]?.root } };
}
