import { defaultTask, taskFromEnv } from "@x/handoff";
import type { TaskInHand } from "@x/harness/internal";
import type { Call } from "../../framework/command.ts";

export const TASK = {
  task: { value: "NAME", help: "The task. By default WAYMARK_TASK, the agent's own, or this worktree's own" },
} as const;

/** The task that a command is about. `named` is unset if it fell to the worktree's default. */
export function taskOf({ flags, env, libraries }: Call<typeof TASK>): TaskInHand & { named?: string } {
  const named = flags.task ?? taskFromEnv(env);
  const task = named ?? defaultTask(libraries.workspace);
  return { libraries, task, named, notebook: () => libraries.notebook(task) };
}
