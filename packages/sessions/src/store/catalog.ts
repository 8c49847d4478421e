import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import {
  defaultBranch,
  describeError,
  isInside,
  openWorkspace,
  readGit,
  readIfPresent,
  readPlaces,
  type Workspace,
} from "@x/core/internal";
import { objectOf } from "../read/json.ts";
import { readHeader } from "../read/scan.ts";
import { withSource } from "../read/source.ts";
import { notATranscript } from "../read/transcript.ts";
import type { TranscriptInfo } from "../turn.ts";
import type { Cache } from "./cache.ts";
import { cacheKey } from "./indexer.ts";

interface Entry {
  info: TranscriptInfo;
  /** The repository that it was seen to belong to, which still holds after a rename or a worktree's removal. */
  repository?: string;
}

/** Which conversations count beside this repository's own. */
export interface Scope {
  /** Every repository's conversations, and not only this one's. */
  everywhere?: boolean;
  /** Also those from a folder that is gone, and that may have been a worktree of this repository. */
  includeGone?: boolean;
}

/** Every transcript's first line, kept so that other repositories' files need not be opened again. */
export interface Catalog {
  /** The conversations among `files`, oldest first. Without `everywhere`, only this repository's. `gone` counts what `includeGone` would add. */
  select(files: ReadonlySet<string>, scope: Scope, problems: string[]): { selected: TranscriptInfo[]; gone: number };
  /** Reads a changed file's first line again. */
  recheck(file: string): TranscriptInfo | undefined;
}

const NAME = "catalog.json";

function loadEntries(cache: Cache): Map<string, Entry> {
  try {
    const entries: Entry[] = JSON.parse(readIfPresent(join(cache.dir, NAME)) ?? "[]");
    const whole = ({ info }: Entry): boolean =>
      ["id", "host", "file", "cwd", "startedAt"].every((key) => typeof objectOf(info)[key] === "string");
    return new Map(entries.filter(whole).map((entry) => [entry.info.file, entry]));
  } catch {
    return new Map();
  }
}

function ranIn(workspace: Workspace, cwd: string): boolean {
  const { root, git, home } = workspace;
  if (!isAbsolute(cwd)) return false;
  try {
    const other = openWorkspace({ cwd, home });
    return git ? other.git?.commonDir === git.commonDir : isInside(root, other.cwd);
  } catch {
    return pathsOf(workspace).some((path) => isInside(path, cwd));
  }
}

const mainRoot = ({ root, git }: Workspace): string =>
  git && basename(git.commonDir) === ".git" ? dirname(git.commonDir) : root;

/** The paths that this repository and its worktrees have, or had before a rename or a removal. */
function pathsOf(workspace: Workspace): string[] {
  const places = workspace.identified ? readPlaces(workspace.stateDir) : [];
  const former = places.flatMap((place) => [place.root, ...place.former]).filter((path) => !existsSync(path));
  return [workspace.root, mainRoot(workspace), ...former];
}

/** Git keeps no trace of a removed worktree, so this goes by where it lay, by its name and by its branch. */
function mayHaveBeenWorktree(workspace: Workspace, { cwd, branch }: TranscriptInfo): boolean {
  if (!workspace.git || !isAbsolute(cwd) || existsSync(cwd)) return false;
  const root = mainRoot(workspace);
  if (dirname(cwd) === dirname(root) || cwd.split(/[\\/]/).some((part) => part.startsWith(basename(root)))) return true;
  if (!branch || branch === defaultBranch(workspace.git)) return false;
  return readGit(root, ["show-ref", "--verify", `refs/heads/${branch}`]) !== undefined;
}

export function openCatalog(cache: Cache, workspace: Workspace): Catalog {
  const entries = loadEntries(cache);
  const ours = new Map<string, boolean>();
  const strays = new Map<string, boolean>();
  let changed = false;

  function recheck(file: string): TranscriptInfo | undefined {
    const info = withSource(file, (source) => readHeader(source, file));
    if (JSON.stringify(info) === JSON.stringify(entries.get(file)?.info)) return info;
    if (info) entries.set(file, { info });
    else entries.delete(file);
    changed = true;
    return info;
  }

  function belongs(entry: Entry, id: string | undefined): boolean {
    if (id && entry.repository === id) return true;
    const here = ours.get(entry.info.cwd) ?? ranIn(workspace, entry.info.cwd);
    ours.set(entry.info.cwd, here);
    if (here && id && !entry.repository) [entry.repository, changed] = [id, true];
    return here;
  }

  function isStray({ info, repository }: Entry): boolean {
    const key = `${info.cwd}\0${info.branch}`;
    if (!repository && !strays.has(key)) strays.set(key, mayHaveBeenWorktree(workspace, info));
    return !repository && strays.get(key) === true;
  }

  return {
    recheck,
    select(files, { everywhere, includeGone }, problems) {
      for (const file of files) {
        try {
          if (!entries.has(file) && !recheck(file) && everywhere) problems.push(notATranscript(file));
        } catch (error) {
          problems.push(describeError(error));
        }
      }
      const gone = [...entries.keys()].filter((file) => !files.has(file) && !existsSync(file));
      for (const file of gone) entries.delete(file);
      if (gone.length > 0) cache.remove(new Set(gone.map(cacheKey)));
      const id = workspace.git && workspace.identified ? workspace.id : undefined;
      const listed = [...entries.values()].filter(({ info }) => files.has(info.file) && info.driver !== "host");
      const own = new Set(listed.filter((entry) => everywhere || belongs(entry, id)));
      const stray = listed.filter((entry) => !own.has(entry) && isStray(entry));
      const selected = [...own, ...(includeGone ? stray : [])].map((entry) => entry.info);
      if (changed || gone.length > 0) cache.write(NAME, JSON.stringify([...entries.values()]));
      changed = false;
      selected.sort((a, b) => (a.startedAt < b.startedAt ? -1 : Number(a.startedAt > b.startedAt)));
      return { selected, gone: includeGone ? 0 : stray.filter(({ info }) => info.driver === "person").length };
    },
  };
}
