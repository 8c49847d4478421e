import { resultJson } from "@x/core/internal";
import type { MessageFormat, PlainMessage, PlainResult } from "@x/harness";
import type { LanguageModelMiddleware } from "ai";
import { hasSignature, keptBlocks, readContent, readRequest } from "../content.ts";

export type Params = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
type Message = Params["prompt"][number];
type Part = Exclude<Message["content"], string>[number];
type Output = Extract<Part, { type: "tool-result" }>["output"];

/** The text of the parts of one type. */
export function textOf(parts: ReadonlyArray<{ type: string }>, type = "text"): string {
  let text = "";
  for (const part of parts) {
    if (part.type === type && "text" in part) text += `${text && "\n"}${part.text || " "}`;
  }
  return text;
}

/** A call that the app has to run. The provider's own come with their results. */
export const isOwnCall = (part: { type: string; providerExecuted?: boolean }): boolean =>
  part.type === "tool-call" && !part.providerExecuted;

/** Each step of a run has the same values again, and turning them into JSON would be most of our work. */
const jsonOf = new WeakMap<object, string>();

function asJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return resultJson(value);
  const json = jsonOf.get(value) ?? resultJson(value);
  jsonOf.set(value, json);
  return json;
}

function resultOf(callId: string, output: Output): PlainResult {
  const role = "tool";
  if (output.type === "execution-denied") return { role, callId, text: output.reason ?? "", isError: true };
  if (output.type === "content") return { role, callId, ...readContent(output.value), text: textOf(output.value) };
  const text = typeof output.value === "string" ? output.value : asJson(output.value);
  return { role, callId, text, isError: output.type.startsWith("error") };
}

function withText(output: Output, text: string, isStub: boolean): Output {
  if (output.type === "execution-denied") return { ...output, reason: text };
  if (output.type.startsWith("error")) return { ...output, type: "error-text", value: text };
  const kept = output.type === "content" ? keptBlocks(output.value, isStub) : [];
  if (kept.length === 0) return { ...output, type: "text", value: text };
  return { ...output, type: "content", value: [{ type: "text", text }, ...kept] };
}

function replyOf(parts: readonly Part[]): PlainMessage {
  const calls = parts
    .filter((part) => part.type === "tool-call")
    .filter(isOwnCall)
    .map(({ toolCallId, toolName, input }) => ({ id: toolCallId, name: toolName, args: input }));
  const isSigned = parts.some(({ type, providerOptions }) => type === "reasoning" && hasSignature(providerOptions));
  const holdsMore = parts.some((part) => part.type !== "text" && part.type !== "reasoning" && !isOwnCall(part));
  return { role: "assistant", text: textOf(parts), thinking: textOf(parts, "reasoning"), calls, isSigned, holdsMore };
}

/** OpenAI rejects an item that is named by its id, if the reasoning before it is missing. */
function withoutItemId<P extends Part>(part: P): P {
  if (!part.providerOptions) return part;
  const providers = Object.entries(part.providerOptions).map(([name, { itemId: _, ...rest }]) => [name, rest]);
  return { ...part, providerOptions: Object.fromEntries(providers) };
}

/** The messages that a provider is sent, which are the same for `generateText`, `streamText` and agents. */
export const FORMAT: MessageFormat<Message> = {
  read({ role, content }): PlainMessage[] {
    if (role === "system") return [];
    if (role === "user") return [{ ...readRequest(content), text: textOf(content) }];
    if (role === "assistant") return [replyOf(content)];
    const results = content
      .filter((part) => part.type === "tool-result")
      .map(({ toolCallId, output }) => resultOf(toolCallId, output));
    // A message may hold only the answer to a provider's request for approval.
    return results.length > 0 ? results : [{ role: "user", text: "" }];
  },
  withResults(message, texts, stubs) {
    if (message.role !== "tool") return message;
    const content = message.content.map((part) => {
      if (part.type !== "tool-result") return part;
      const text = texts.get(part.toolCallId);
      return text === undefined ? part : { ...part, output: withText(part.output, text, stubs.has(part.toolCallId)) };
    });
    return { ...message, content };
  },
  userMessage: (text) => ({ role: "user", content: [{ type: "text", text }] }),
  withoutReasoning(message) {
    if (message.role !== "assistant") return message;
    const content = message.content.filter(({ type }) => type !== "reasoning").map(withoutItemId);
    return content.length > 0 ? { ...message, content } : undefined;
  },
};
