import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isInside } from "../files/confine.ts";
import { findGit } from "../workspace/git.ts";
import { existingId, pathId } from "../workspace/identity.ts";
import { ADOPTED_FILE, stateDirOf, stateIds } from "../workspace/ids.ts";
import { readPlaces } from "../workspace/places.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A state folder that holds something, and that no folder is known to use any more. */
export interface StrandedState {
  id: string;
  /** Where it was last used. */
  root: string;
  /** Those of `memory`, `decisions`, `notebooks` and `handoffs` that it has. */
  holds: string[];
  /** It was used at or below this workspace's path, or in a folder of the same name. */
  related: boolean;
}

const LASTING = {
  memory: "memory/events.jsonl",
  decisions: "decisions/events.jsonl",
  notebooks: "notebooks",
  handoffs: "handoffs",
};

/** The id that a folder would be opened with now. */
function idAt(folder: string, home: string): string | undefined {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const git = findGit(folder);
  return existingId(git?.root ?? folder, git, home);
}

/** The first release noted no places, but the id of a folder outside git follows from its path. */
function foldersById({ cwd, root }: Workspace): Map<string, string> {
  const folders = new Map([[pathId(root), root]]);
  for (let folder = cwd; folder !== root; folder = dirname(folder)) folders.set(pathId(folder), folder);
  return folders;
}

/** The stranded states in the workspace's home, those that may be its own first. */
export function findStranded(workspace: Workspace): StrandedState[] {
  const { home } = workspace;
  const ours = existingId(workspace.root, workspace.git, home);
  const folders = foldersById(workspace);
  const isRelated = (root: string): boolean =>
    isInside(workspace.root, root) || basename(root) === basename(workspace.root);
  const stranded = stateIds(home).flatMap((id): StrandedState[] => {
    const dir = stateDirOf(home, id);
    if (id === ours || existsSync(join(dir, ADOPTED_FILE))) return [];
    const places = readPlaces(dir);
    const roots = places.map((place) => place.root);
    const root = roots.findLast(isRelated) ?? roots.at(-1) ?? folders.get(id);
    const holds = Object.entries(LASTING).flatMap(([name, path]) => (existsSync(join(dir, path)) ? [name] : []));
    if (!root || holds.length === 0 || places.some((place) => idAt(place.root, home) === id)) return [];
    return [{ id, root, holds, related: isRelated(root) }];
  });
  return stranded.sort((a, b) => Number(b.related) - Number(a.related));
}

/** Other repositories that use this one's state, because one was copied from the other with its `.git`. */
export function copiesOf(workspace: Workspace): string[] {
  const { git, home } = workspace;
  if (!git || !workspace.identified) return [];
  return readPlaces(workspace.stateDir)
    .filter(({ root, kind }) => kind === "repository" && idAt(root, home) === workspace.id)
    .filter(({ root }) => findGit(root)?.commonDir !== git.commonDir)
    .map(({ root }) => root);
}

/** For each state in this home that is still in use, one folder that uses it. */
export function knownProjects(home: string): Array<{ id: string; root: string }> {
  return stateIds(home).flatMap((id) => {
    const places = readPlaces(stateDirOf(home, id)).filter(({ root }) => idAt(root, home) === id);
    const place = places.find(({ kind }) => kind !== "worktree") ?? places[0];
    return place ? [{ id, root: place.root }] : [];
  });
}
