import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Env } from "../agent.ts";
import { WaymarkError } from "../errors.ts";
import { type UndecidedCopy, undecidedCopy } from "./copies.ts";
import { findGit, type GitLayout } from "./git.ts";
import { resolveHome } from "./home.ts";
import { existingId, workspaceId } from "./identity.ts";
import { idFile, readId, stateDirOf } from "./ids.ts";
import { placeOf, readPlaces } from "./places.ts";

/** The repository or folder being worked in, and where its state lives. */
export interface Workspace {
  /** The real path of the folder that was opened. */
  readonly cwd: string;
  /** The top of the worktree, or `cwd` outside git. */
  readonly root: string;
  /** Waymark's home, which holds what is common to all repositories. */
  readonly home: string;
  readonly git: GitLayout | undefined;
  /** The same in every worktree and after `git init` or a rename. The first read mints it inside git's own folder. */
  readonly id: string;
  /** Whether it has an id yet. If not, it has no state, and a caller that only reads should leave `id` alone. */
  readonly identified: boolean;
  /** This repository's folder in the home. It may not exist yet. Reading it reads `id`. */
  readonly stateDir: string;
}

/** Options of `openWorkspace`. Each defaults to this process's own. */
export interface WorkspaceOptions {
  cwd?: string;
  home?: string;
  env?: Env;
}

/** Finds the workspace that holds `cwd`. Nothing is written until `id` or `stateDir` is read. */
export function openWorkspace(options: WorkspaceOptions = {}): Workspace {
  let cwd: string;
  try {
    cwd = realpathSync.native(options.cwd ?? process.cwd());
  } catch (cause) {
    throw new WaymarkError("not-found", `The folder ${options.cwd ?? "we were started in"} does not exist.`, { cause });
  }
  const home = options.home ? resolve(options.home) : resolveHome(options.env);
  const git = findGit(cwd);
  const root = git?.root ?? cwd;
  let id: string | undefined;
  const identify = (): string => {
    id ??= workspaceId(root, git, home);
    return id;
  };
  return {
    cwd,
    root,
    home,
    git,
    get id(): string {
      return identify();
    },
    get identified(): boolean {
      return id !== undefined || existingId(root, git, home) !== undefined;
    },
    get stateDir(): string {
      return stateDirOf(home, identify());
    },
  };
}

/** Every path that this worktree is known to have had, oldest first. The last is `root`. */
export function rootsOf(workspace: Workspace): string[] {
  const { root, git } = workspace;
  try {
    return workspace.identified ? [...placeOf(workspace.stateDir, root, git).former, root] : [root];
  } catch {
    // A home that cannot be read holds nothing to follow.
    return [root];
  }
}

/** The folders that use this workspace's state and are still there. */
export function worktreesOf(workspace: Workspace): string[] {
  const places = workspace.identified ? readPlaces(workspace.stateDir) : [];
  return places.map(({ root }) => root).filter((root) => existsSync(root));
}

/** The repository that this one was copied from with its `.git`, if nobody has chosen yet whether they share a state. */
export function copiedFrom({ git, home }: Workspace): UndecidedCopy["original"] | undefined {
  try {
    const id = git && readId(idFile(git));
    return id ? undecidedCopy(git, id, home)?.original : undefined;
  } catch {
    // A home that cannot be read has nothing that a copy could inherit.
    return undefined;
  }
}

/** Where a library is opened: `cwd` and `home`, which default to this process's own, or an open workspace. */
export interface OpenOptions {
  /** A folder of the project. */
  cwd?: string | undefined;
  /** Waymark's home. By default `WAYMARK_HOME` or the user's state folder. */
  home?: string | undefined;
  env?: Env | undefined;
  /** An open workspace, in place of `cwd` and `home`. */
  workspace?: Workspace | undefined;
}

/** The workspace that a library's options name; `undefined` if they give no `workspace`, `cwd` or `home`. */
export function workspaceOf({ workspace, cwd, home, env }: OpenOptions): Workspace | undefined {
  if (workspace) return workspace;
  return cwd === undefined && home === undefined ? undefined : openWorkspace({ cwd, home, env });
}
