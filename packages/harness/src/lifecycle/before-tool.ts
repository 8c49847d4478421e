import type { ToolCall } from "@x/core";
import type { Agent } from "../conversation/agent.ts";
import { checkCommand, checkWrite, type Ruling } from "../features/guard/guard.ts";
import { stopForRule } from "../features/memory/prohibitions.ts";
import { remind } from "../features/reminders.ts";
import { type Action, toModel } from "./actions.ts";

function guard(agent: Agent, call: ToolCall): Promise<Ruling> | Ruling {
  if (call.kind === "shell") return checkCommand(agent, call);
  return call.kind === "write" ? checkWrite(agent, call.paths) : { kind: "allow" };
}

/** Lets a call through, blocks it, or moves it into the read-only sandbox. An edit is given the file's rules first. */
export async function beforeTool(agent: Agent, call: ToolCall): Promise<Action[]> {
  if (call.kind === "other") return [];
  const ruling = await guard(agent, call);
  // One stop gives both reasons, so that the call is not stopped twice.
  const reasons = [ruling.kind === "block" && ruling.reason, await stopForRule(agent, call)].filter(Boolean);
  if (reasons.length > 0) return [{ type: "block", reason: reasons.join("\n") }];
  if (ruling.kind === "rewrite") return [{ type: "replace", what: "command", command: ruling.command }];
  return call.kind === "write" ? toModel(await agent.attempt(() => remind(agent, call))) : [];
}
