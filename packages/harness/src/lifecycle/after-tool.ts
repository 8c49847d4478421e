import type { Agent } from "../conversation/agent.ts";
import { block } from "../features/block.ts";
import { afterCommand } from "../features/guard/made.ts";
import { keepShellOutput, type ShellResult } from "../features/output/host-output.ts";
import { filesRead, remind } from "../features/reminders.ts";
import { type Action, type HostCall, toModel } from "./actions.ts";

async function afterShell(agent: Agent, call: HostCall & { kind: "shell" }, result: ShellResult): Promise<Action[]> {
  const { digest, earlierFix = "" } = await keepShellOutput(agent, call, result);
  if (digest) return [{ type: "replace", what: "result", id: call.id, ...digest }];
  return toModel(await agent.charge("injected", block("seen", earlierFix)));
}

/** Keeps and digests a shell result, and gives the reminders for the files that a call touched. */
export async function afterTool(agent: Agent, call: HostCall, result?: ShellResult): Promise<Action[]> {
  if (call.kind === "other") return [];
  const { libraries } = agent;
  if (call.kind === "shell") afterCommand(agent, call.command);
  const keeps = call.kind === "shell" && result && libraries.has("output");
  const actions = keeps ? await afterShell(agent, call, result) : [];
  const reminders = await agent.attempt(async () => {
    const paths = call.kind === "shell" ? await filesRead(libraries, call.command, call.cwd) : call.paths;
    return remind(agent, paths);
  });
  return [...actions, ...toModel(reminders)];
}
