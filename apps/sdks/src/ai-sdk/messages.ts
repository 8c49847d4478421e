import type { MessageFormat, PlainMessage } from "@x/harness";
import type { LanguageModelMiddleware } from "ai";

export type Params = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
type Message = Params["prompt"][number];
type Part = Exclude<Message["content"], string>[number];
type Output = Extract<Part, { type: "tool-result" }>["output"];

/** The text of the parts of one type. */
export function textOf(parts: ReadonlyArray<{ type: string }>, type = "text"): string {
  return parts.flatMap((part) => (part.type === type && "text" in part ? String(part.text) || " " : [])).join("\n");
}

function resultOf(output: Output): { text: string; images?: Array<{ data: string; mimeType: string }> } {
  if (output.type === "execution-denied") return { text: output.reason ?? "" };
  if (output.type !== "content")
    return { text: typeof output.value === "string" ? output.value : JSON.stringify(output.value) };
  const images = output.value.flatMap((part) =>
    "data" in part && typeof part.data === "string" ? { data: part.data, mimeType: part.mediaType } : [],
  );
  return { text: textOf(output.value), images };
}

/** The messages that a provider is sent, which are the same for `generateText`, `streamText` and agents. */
export const FORMAT: MessageFormat<Message> = {
  read({ role, content }): PlainMessage[] {
    if (role === "system") return [];
    if (role === "user") return [{ role, text: textOf(content) }];
    const parts: readonly Part[] = content;
    if (role === "tool") {
      return parts.flatMap((part) =>
        part.type === "tool-result" ? { role, callId: part.toolCallId, ...resultOf(part.output) } : [],
      );
    }
    const calls = parts.flatMap((part) =>
      part.type === "tool-call" ? { id: part.toolCallId, name: part.toolName, args: part.input } : [],
    );
    return [{ role, text: textOf(parts), thinking: textOf(parts, "reasoning"), calls }];
  },
  withResults(message, texts) {
    if (message.role !== "tool") return message;
    const content = message.content.map((part) => {
      const value = part.type === "tool-result" && texts.get(part.toolCallId);
      return value ? { ...part, output: { type: "text" as const, value } } : part;
    });
    return { ...message, content };
  },
  userMessage: (text) => ({ role: "user", content: [{ type: "text", text }] }),
};
