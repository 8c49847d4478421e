// A worktree's own notebook and its handoffs are filed under its path, so they are refiled when they come to another.
import { type Backup, rootsOf, type Workspace, worktreesOf } from "@x/core/internal";
import { defaultTask, notebookPath } from "./notebook/files.ts";

/** A copy of a backup in which what belonged to its worktree belongs to this one. */
export function refileBackup(backup: Backup, workspace: Workspace): Backup {
  const { roots = [] } = backup;
  const [firstRoot] = roots;
  // A worktree that still uses this state keeps what is its own.
  const ours = [...rootsOf(workspace), ...worktreesOf(workspace)];
  if (firstRoot === undefined || roots.some((root) => ours.includes(root))) return backup;

  const oldTask = defaultTask(firstRoot);
  const task = defaultTask(workspace);
  function refiled(key: string, value: unknown): unknown {
    if (key === "worktree" && roots.includes(value as string)) return workspace.root;
    return key === "task" && value === oldTask ? task : value;
  }
  function refileLine(line: string): string {
    try {
      return JSON.stringify(JSON.parse(line), refiled);
    } catch {
      // A restore leaves out a damaged line.
      return line;
    }
  }
  const files = backup.files.map(({ path, content }) => {
    if (path === notebookPath(oldTask)) return { path: notebookPath(task), content };
    if (!path.startsWith("handoffs/")) return { path, content };
    return { path, content: Buffer.from(content.toString().split("\n").map(refileLine).join("\n")) };
  });
  return { ...backup, files };
}
