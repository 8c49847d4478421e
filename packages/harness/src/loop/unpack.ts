import type { ToolCall } from "@x/core";
import { type ShellFields, shellFieldsOf } from "../conversation/shell-fields.ts";

/** What a result says, as a capture keeps it. A shell tool's JSON is opened, so that its lines are lines again. */
export function unpack(call: ToolCall | undefined, text: string): ShellFields {
  const fields = call?.kind === "shell" && text.startsWith("{") ? shellFieldsOf(text) : undefined;
  return fields ?? { output: text };
}
