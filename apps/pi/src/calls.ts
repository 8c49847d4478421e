import type { ToolCall, ToolRequest } from "@x/core";
import { PI } from "@x/core/hosts";
import type { Part } from "./host.ts";

/** One of Pi's tool calls, in the harness's terms. */
export function callOf(
  { id = "", name = "", arguments: args }: Omit<Part, "type">,
  cwd: string,
  annotations?: ToolRequest["annotations"],
): ToolCall {
  return { id, name, args, ...PI.classify({ id, name, args, annotations }, cwd) };
}
