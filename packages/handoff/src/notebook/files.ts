import { join } from "node:path";
import {
  type Clock,
  type Env,
  fileLogStorage,
  hashOf,
  type LogEvent,
  type LogProblem,
  openEventLog,
  rootsOf,
  WaymarkError,
  type Workspace,
} from "@x/core";
import { idFromShell } from "@x/core/hosts";
import { expireLogs, RETENTION_DAYS } from "../expiry.ts";
import { isEntry, type NotebookEntry, type NotebookStorage } from "./entries.ts";

/** Options of `fileNotebookStorage`. */
export interface FileNotebookOptions {
  /** The repository's `stateDir`. */
  dir: string;
  task: string;
  /** Other tasks that have not been written to for this long are deleted. 30 by default. */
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

/** Replicas get the same events in different orders, and must fold them in one. Each event comes after its parent. */
function inCausalOrder<E extends LogEvent>(events: readonly E[]): E[] {
  const depths = new Map<string, number>();
  let depth = 0;
  for (const { id, parents } of events) {
    // A parent on a damaged line stood just before its child.
    depth = 1 + Math.max(0, ...parents.map((parent) => depths.get(parent) ?? depth));
    depths.set(id, depth);
  }
  const depthOf = ({ id }: E): number => depths.get(id) ?? 0;
  return events.toSorted((a, b) => depthOf(a) - depthOf(b) || a.at.localeCompare(b.at) || a.id.localeCompare(b.id));
}

/** A task's notebook in a file that several processes can share. `problems` names the lines that were skipped. */
export function fileNotebookStorage(
  options: FileNotebookOptions,
): NotebookStorage & { problems(): readonly LogProblem[] } {
  const { task, retentionDays = RETENTION_DAYS, clock = () => new Date() } = options;
  checkTask(task);
  const dir = join(options.dir, "notebooks");
  const log = openEventLog<LogEvent & NotebookEntry>({
    storage: fileLogStorage(join(dir, `${hashOf(task, 24)}.jsonl`)),
    format: "notebook",
    version: 1,
    check: (event) => (isEntry(event) ? undefined : "not a notebook entry"),
  });
  let swept = false;
  return {
    append(entry) {
      const last = inCausalOrder(log.read().events).at(-1);
      log.append({ ...entry, parents: last ? [last.id] : [] });
      if (!swept) expireLogs(dir, clock(), retentionDays);
      swept = true;
    },
    read: () => inCausalOrder(log.read().events),
    problems: () => log.read().problems,
  };
}
