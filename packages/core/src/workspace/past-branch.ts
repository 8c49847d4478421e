import { statSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../files/read.ts";
import { currentBranch, type GitLayout } from "./git.ts";

const CHECKOUT = / (\d+) [+-]\d{4}\tcheckout: moving from (\S+) to /g;

/** The branch that this worktree was on at a time, going by git's log of its checkouts. */
export function branchAt(git: GitLayout | undefined, time: Date): string | undefined {
  // The log counts whole seconds, whereas the file that names the branch was written at the last checkout.
  const switchedAt = git && statSync(join(git.dir, "HEAD"), { throwIfNoEntry: false })?.mtimeMs;
  if (!git || !switchedAt || switchedAt <= time.getTime()) return currentBranch(git);
  const checkouts = [...(readIfPresent(join(git.dir, "logs", "HEAD")) ?? "").matchAll(CHECKOUT)];
  const next = checkouts.find(([, seconds]) => Number(seconds) >= Math.floor(time.getTime() / 1000));
  return next?.[2] ?? currentBranch(git);
}
