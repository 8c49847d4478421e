import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Env } from "../agent.ts";
import { WaymarkError } from "../errors.ts";
import { findGit, type GitLayout } from "./git.ts";
import { resolveHome } from "./home.ts";
import { existingId, stateDirOf, workspaceId } from "./identity.ts";
import { placeOf } from "./places.ts";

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
