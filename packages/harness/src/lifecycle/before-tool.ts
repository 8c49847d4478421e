import type { ToolCall } from "@x/core";
import type { Agent } from "../conversation/agent.ts";
import { checkCall } from "../features/gate/gate.ts";
import { remind } from "../features/reminders.ts";
import { type Action, toModel } from "./actions.ts";

/** Lets a call through, blocks it, or moves it into the read-only sandbox. An edit or a command gets its rules first. */
export async function beforeTool(agent: Agent, call: ToolCall): Promise<Action[]> {
  const ruling = await checkCall(agent, call);
  if (ruling.reason !== undefined) return [{ type: "block", reason: ruling.reason }];
  if (ruling.rewrite) return [{ type: "replace", what: "command", command: ruling.rewrite }];
  return call.kind === "read" ? [] : toModel(await agent.attempt(() => remind(agent, ruling.inspected)));
}
