import { resolve } from "node:path";
import type { HostCall } from "@x/harness";
import { malformed } from "@x/host-kit/hooks";
import type { ToolCall } from "./event.ts";

export const WRITERS = ["Edit", "Write", "NotebookEdit"];
/** `Monitor` runs a shell line too, or else watches a socket. */
export const SHELLS = ["Bash", "PowerShell", "Monitor"];

export function callOf(
  { tool_name: name = "", tool_use_id: id = "", tool_input: input }: ToolCall,
  cwd: string,
): HostCall {
  const command = input?.command;
  if (SHELLS.includes(name) && typeof command === "string") return { id, kind: "shell", command, cwd };
  if (name === "Bash") throw malformed("Claude Code", "tool_input.command must be a string");
  if (name !== "Read" && !WRITERS.includes(name)) return { id, kind: "other", name };
  const path = input?.file_path ?? input?.notebook_path;
  return { id, kind: name === "Read" ? "read" : "write", paths: typeof path === "string" ? [resolve(cwd, path)] : [] };
}
