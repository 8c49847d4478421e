import { join } from "node:path";
import { readGit } from "@x/core";

/** A file that differs from its last commit, or is in none. An ignored or nested repository's folder is one entry. */
export interface Uncommitted {
  path: string;
  state: "edited" | "staged" | "untracked" | "ignored";
}

function stateOf(code: string): Uncommitted["state"] | undefined {
  if (code === "??") return "untracked";
  if (code === "!!") return "ignored";
  // Bringing a deleted file back loses nothing.
  if (/[^ D]$/.test(code)) return "edited";
  return /^[^ D]/.test(code) ? "staged" : undefined;
}

/** The root of the worktree that holds a folder. */
export function worktreeOf(folder: string): string | undefined {
  return readGit(folder, ["rev-parse", "--show-toplevel"])?.trim() || undefined;
}

/** What is not committed under git's `pathspecs`, as seen from `folder`; `undefined` if git cannot say. */
export function uncommittedIn(root: string, folder: string, pathspecs: readonly string[]): Uncommitted[] | undefined {
  const args = ["status", "--porcelain", "-z", "--no-renames", "-uall", "--ignored=matching", "--", ...pathspecs];
  return readGit(folder, args)
    ?.split("\0")
    .flatMap((entry) => {
      const state = entry ? stateOf(entry.slice(0, 2)) : undefined;
      return state ? [{ state, path: join(root, entry.slice(3).replace(/\/$/, "")) }] : [];
    });
}

/** Whether a branch has commits that no other branch, tag or remote has. */
export function hasOwnCommits(folder: string, branch: string, leaving: readonly string[]): boolean {
  const excluded = leaving.map((name) => `--exclude=${name}`);
  const args = [
    "rev-list",
    "-1",
    `refs/heads/${branch}`,
    "--not",
    ...excluded,
    "--branches",
    "--tags",
    "--remotes",
    "--",
  ];
  return Boolean(readGit(folder, args)?.trim());
}
