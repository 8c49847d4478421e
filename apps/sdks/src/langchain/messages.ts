import type { MessageFormat, PlainMessage } from "@x/harness";
import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "langchain";
import { keptBlocks, readContent, readRequest, textIn } from "../content.ts";

const isThought = ({ type }: { type: string }): boolean => /thinking|reasoning/.test(type);
/** Words, and the providers' spellings of a call that `tool_calls` has too. */
const PLAIN_BLOCK = /^(?:text|tool_use|tool_call|function_?call|input_json)/i;

/** OpenAI's own tools are in a field of their own. */
function holdsMore({ content, additional_kwargs }: AIMessage): boolean {
  if (additional_kwargs?.tool_outputs) return true;
  return Array.isArray(content) && content.some((block) => !isThought(block) && !PLAIN_BLOCK.test(block.type));
}

function replyOf(reply: AIMessage): PlainMessage {
  const { content, tool_calls, additional_kwargs } = reply;
  const thoughts = Array.isArray(content) ? content.filter(isThought) : [];
  const hasReasoning = thoughts.length > 0 || Boolean(additional_kwargs?.reasoning);
  const isSigned = thoughts.some((block) => "signature" in block || block.type === "redacted_thinking");
  const calls = tool_calls?.map(({ id = "", name, args }) => ({ id, name, args }));
  const thinking = hasReasoning ? " " : "";
  return { role: "assistant", text: textIn(content), thinking, calls, isSigned, holdsMore: holdsMore(reply) };
}

function resultOf({ tool_call_id, content, status }: ToolMessage): PlainMessage {
  const isError = status === "error";
  return { role: "tool", callId: tool_call_id, ...readContent(content), isError };
}

export const FORMAT: MessageFormat<BaseMessage> = {
  read(message): PlainMessage[] {
    const { type, role } = message as BaseMessage & { role?: string };
    if (type === "tool") return [resultOf(message as ToolMessage)];
    if (type === "ai" || role === "assistant") return [replyOf(message as AIMessage)];
    return type === "human" || role === "user" ? [readRequest(message.content)] : [];
  },
  withResults(message, texts, stubs) {
    if (!ToolMessage.isInstance(message)) return message;
    const { tool_call_id, name, id, status, artifact, metadata, additional_kwargs, response_metadata } = message;
    const text = texts.get(tool_call_id);
    if (text === undefined) return message;
    const kept = keptBlocks(message.content, stubs.has(tool_call_id));
    const content = kept.length > 0 ? [{ type: "text", text }, ...kept] : text;
    const rest = { tool_call_id, name, id, status, artifact, metadata, additional_kwargs, response_metadata };
    return new ToolMessage({ ...rest, content });
  },
  userMessage: (text) => new HumanMessage(text),
  withoutReasoning(message) {
    const reply = message as AIMessage;
    const { content, name, tool_calls = [], response_metadata } = reply;
    const rest = Array.isArray(content) ? content.filter((block) => !isThought(block)) : content;
    // Such a reply loses only signed reasoning, which is all in its content.
    if (holdsMore(reply)) return new AIMessage({ content: rest, name, tool_calls, response_metadata });
    // Providers keep reasoning, and ids that refer to it, in several fields. So only the words and the calls are copied.
    const text = textIn(rest);
    return text || tool_calls.length > 0 ? new AIMessage({ content: text, name, tool_calls }) : undefined;
  },
};
