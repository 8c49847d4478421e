import type { Agent } from "../conversation/agent.ts";
import { checkCommand, checkWrite } from "../features/guard/guard.ts";
import type { Action, HostCall } from "./actions.ts";

/** Lets a call through, blocks it, or moves it into the read-only sandbox. */
export async function beforeTool(agent: Agent, call: HostCall): Promise<Action[]> {
  if (call.kind !== "shell" && call.kind !== "write") return [];
  const ruling = call.kind === "shell" ? await checkCommand(agent, call) : await checkWrite(agent, call.paths);
  if (ruling.kind === "block") return [{ type: "block", reason: ruling.reason }];
  return ruling.kind === "rewrite" ? [{ type: "replace", what: "command", command: ruling.command }] : [];
}
