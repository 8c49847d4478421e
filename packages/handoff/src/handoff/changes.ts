import { readGit } from "@x/core";

/** The files that differ from HEAD or are new, as paths from the worktree's top. Empty outside git. */
export function changedFiles(worktree: string): string[] {
  const status = readGit(worktree, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]) ?? "";
  return status.split("\0").flatMap((entry) => entry.slice(3) || []);
}
