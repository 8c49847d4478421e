// Telling a branch from a later one of the same name. Git moves a branch's settings when it is renamed, and deletes
// them with it, so a mark among those settings follows the branch.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { readIfPresent } from "../files/read.ts";
import { newId } from "../ids.ts";
import { fileLogStorage } from "../log/storage.ts";
import { currentBranch, type GitLayout, readGit } from "./git.ts";
import type { Workspace } from "./workspace.ts";

/** A branch as it was named once, with the mark that it had then. */
export interface BranchReference {
  name: string;
  mark?: string | undefined;
}

/** Follows a workspace's branches through renames. */
export interface Branches {
  /** The mark of a local branch, made if need be. There is none if the branch is missing, or git cannot be written. */
  mark(name: string): string | undefined;
  /** The branch's present name, or `undefined` if it is known to have been deleted. */
  follow(reference: BranchReference): string | undefined;
  /** A value that differs whenever `follow` may answer differently. */
  stamp(): string;
}

const SECTION = /^\[branch "((?:[^"\\\n]|\\.)+)"\]([^[]*)/gm;
const RENAMED = /Branch: renamed refs\/heads\/(\S+) to /gi;

/** Marks by the name of their branch. */
function readMarks(git: GitLayout): Map<string, string> {
  const config = readIfPresent(join(git.commonDir, "config")) ?? "";
  const marks = new Map<string, string>();
  for (const [, name = "", settings = ""] of config.matchAll(SECTION)) {
    const mark = /^\s*waymark\s*=\s*(\S+)/m.exec(settings)?.[1];
    if (mark) marks.set(name.replace(/\\(.)/g, "$1"), mark);
  }
  return marks;
}

function exists(git: GitLayout, name: string): boolean {
  return name === currentBranch(git) || readGit(git.root, ["show-ref", "--verify", `refs/heads/${name}`]) !== undefined;
}

/** With no mark, all we have is the reflog of the branch that is checked out. */
function followByReflog(git: GitLayout, name: string): string {
  const current = currentBranch(git);
  if (!current || current === name) return name;
  const reflog = readIfPresent(join(git.commonDir, "logs/refs/heads", current)) ?? "";
  return [...reflog.matchAll(RENAMED)].some(([, former]) => former === name) ? current : name;
}

/** Opens a workspace's branches. Outside git every name stands for itself. */
export function openBranches(workspace: Workspace | undefined): Branches {
  const git = workspace?.git;
  if (!workspace || !git) return { mark: () => undefined, follow: ({ name }) => name, stamp: () => "" };
  return {
    stamp: () => `${fileLogStorage(join(git.commonDir, "config")).stamp()} ${currentBranch(git)}`,
    mark(name) {
      const known = readMarks(git).get(name);
      if (known || !exists(git, name)) return known;
      const args = ["config", "--local", `branch.${name}.waymark`, `${workspace.id}.${newId("", 8)}`];
      try {
        execFileSync("git", args, { cwd: git.root, stdio: "ignore", windowsHide: true });
      } catch {
        // As in a sandbox. The branch then goes by its name.
      }
      return readMarks(git).get(name);
    },
    follow({ name, mark }) {
      if (!mark) return followByReflog(git, name);
      const marks = readMarks(git);
      if (marks.get(name) === mark) return name;
      const renamed = [...marks].find(([, other]) => other === mark)?.[0];
      if (renamed) return renamed;
      // A mark from another clone, as in a restored backup, says nothing about the branches here.
      const isOurs = workspace.identified && mark.startsWith(`${workspace.id}.`);
      return isOurs ? undefined : name;
    },
  };
}
