import { describeProblems } from "@x/core";
import { defaultTask, fileNotebookStorage, type Notebook, openNotebook, taskFromEnv } from "@x/handoff";
import type { Call } from "../../framework/command.ts";

export const TASK = {
  task: { value: "NAME", help: "The task. By default WAYMARK_TASK, CODEX_SESSION_ID, or this worktree's own" },
} as const;

/** The task that a command is about, and its notebook. `named` is unset if it fell to the worktree's default. */
export function openTask(call: Call<typeof TASK>): { task: string; named?: string; notebook: Notebook } {
  const named = call.flags.task ?? taskFromEnv(call.env);
  const task = named ?? defaultTask(call.workspace.root);
  const storage = fileNotebookStorage({ dir: call.workspace.stateDir, task });
  call.warn(describeProblems(storage.problems()));
  return { task, named, notebook: openNotebook({ storage }) };
}
