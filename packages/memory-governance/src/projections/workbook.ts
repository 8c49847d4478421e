import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readGit, readIfPresent, type Workspace } from "@x/core/internal";

export const WORKBOOK = "AGENT_WORKBOOK.md";

/** Whether git tracks the workbook. If git cannot say, it is taken to. */
export function isTracked(root: string): boolean {
  return existsSync(join(root, ".git")) && readGit(root, ["ls-files", "--", WORKBOOK]) !== "";
}

/** Keeps the workbook out of `git status` without touching a tracked file. */
export function hideWorkbook({ git }: Workspace): void {
  if (!git) return;
  const file = join(git.commonDir, "info", "exclude");
  const text = readIfPresent(file) ?? "";
  if (text.split("\n").includes(`/${WORKBOOK}`)) return;
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${text === "" || text.endsWith("\n") ? "" : "\n"}/${WORKBOOK}\n`);
}

/** The tops of the repository's other worktrees. */
export function otherWorktrees({ git, root }: Workspace): string[] {
  const listing = (git && readGit(root, ["worktree", "list", "--porcelain"])) ?? "";
  return [...listing.matchAll(/^worktree (.+)$/gm)]
    .map((match) => join(match[1] ?? ""))
    .filter((path) => path !== root);
}
