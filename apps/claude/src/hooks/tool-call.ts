import type { ToolCall } from "@x/core";
import { CLAUDE } from "@x/core/hosts";
import { malformed } from "@x/host-kit/hooks";
import type { HookedCall } from "./event.ts";

export function callOf(
  { tool_name: name = "", tool_use_id: id = "", tool_input: args }: HookedCall,
  cwd: string,
): ToolCall {
  const call = { id, name, args, ...CLAUDE.classify({ id, name, args }, cwd) };
  if (name === "Bash" && call.kind !== "shell") throw malformed("Claude Code", "tool_input.command must be a string");
  return call;
}
