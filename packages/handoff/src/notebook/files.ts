import { dirname, join } from "node:path";
import { idFromShell } from "@x/core/hosts";
import {
  type Clock,
  type Env,
  fileLogStorage,
  hashOf,
  type LogProblem,
  rootsOf,
  WaymarkError,
  type Workspace,
} from "@x/core/internal";
import { expiredAt, expireLogs, markUsed, RETENTION_DAYS } from "../expiry.ts";
import { eraseDiscarded, openHandoffLog } from "../handoff/log.ts";
import type { NotebookStorage } from "./entries.ts";
import { openNotebookLog } from "./log.ts";

/** Options of `fileNotebookStorage`. */
export interface FileNotebookOptions {
  /** The repository's `stateDir`. */
  dir: string;
  task: string;
  /** Other tasks that have not been written or read for this long are deleted. 30 by default. */
  retentionDays?: number;
  clock?: Clock;
}

/** The task that an agent's shell belongs to: `WAYMARK_TASK`, or else the host's id for the conversation. */
export function taskFromEnv(env: Env): string | undefined {
  return env.WAYMARK_TASK || idFromShell(env, "taskVariable");
}

/** The task of commands that name none. Each worktree has its own, which a workspace keeps when it is renamed. */
export function defaultTask(worktree: string | Workspace): string {
  const [firstRoot = ""] = typeof worktree === "string" ? [worktree] : rootsOf(worktree);
  return `default-${hashOf(firstRoot, 8)}`;
}

export function checkTask(task: string): void {
  if (task.trim() && task.length <= 200 && !/\p{Cc}/u.test(task)) return;
  throw new WaymarkError("usage", "A task's name is 1 to 200 characters on one line.");
}

/** Where a task's notebook is, from the state folder. */
export const notebookPath = (task: string): string => `notebooks/${hashOf(task, 24)}.jsonl`;

/** A task's notebook in a file that several processes can share. `problems` names the lines that were skipped. */
export function fileNotebookStorage(
  options: FileNotebookOptions,
): NotebookStorage & { problems(): readonly LogProblem[] } {
  const { task, retentionDays = RETENTION_DAYS, clock = () => new Date() } = options;
  checkTask(task);
  const file = join(options.dir, notebookPath(task));
  const log = openNotebookLog(file);
  let swept = false;
  return {
    append(entry) {
      log.append(entry);
      markUsed(file, clock());
      if (!swept) expireLogs(dirname(file), clock(), retentionDays);
      swept = true;
    },
    read() {
      markUsed(file, clock());
      return log.read();
    },
    expiredAt: () => expiredAt(file),
    problems: log.problems,
  };
}

/** Erases the text of discarded pages that a merge has brought into these files of a state folder. */
export function eraseDiscardedPages(dir: string, paths: readonly string[]): void {
  for (const path of paths) {
    if (/^notebooks\/\w+\.jsonl$/.test(path)) openNotebookLog(join(dir, path)).eraseDiscarded();
    if (/^handoffs\/\w+\.jsonl$/.test(path)) eraseDiscarded(openHandoffLog(fileLogStorage(join(dir, path))));
  }
}
