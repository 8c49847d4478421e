// OpenAI's Chat Completions.
import { asArguments } from "@x/core/internal";
import type { Message } from "../model.ts";
import { type Answer, contentOf, isSystem, type Protocol, systemIn, type Wire } from "./protocol.ts";

function messageOf({ role, content, tool_calls, tool_call_id }: Wire): Message {
  const calls = tool_calls?.map(({ function: call }: Wire) => ({ name: call.name, args: asArguments(call.arguments) }));
  return { role, ...contentOf(content), ...(calls && { calls }), ...(tool_call_id && { id: tool_call_id }) };
}

function bodyOf({ id, text, calls, input, output }: Answer, key: "message" | "delta"): object {
  const toolCalls = calls.map(({ id: callId, name, json }, index) => ({
    index,
    id: callId,
    type: "function",
    function: { name, arguments: json },
  }));
  const message = { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls: toolCalls }) };
  return {
    id,
    created: 0,
    model: "scripted",
    choices: [{ index: 0, [key]: message, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
  };
}

export const chat: Protocol = {
  path: "/chat/completions",
  read: ({ messages, tools = [] }) => ({
    system: systemIn(messages).join("\n"),
    tools: tools.map((tool: Wire) => tool.function),
    messages: messages.filter((message: Wire) => !isSystem(message)).map(messageOf),
  }),
  whole: (answer) => bodyOf(answer, "message"),
  events: (answer) => [`data: ${JSON.stringify(bodyOf(answer, "delta"))}`, "data: [DONE]"],
};
