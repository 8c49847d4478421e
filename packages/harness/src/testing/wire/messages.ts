// Anthropic's Messages.
import type { Message } from "../model.ts";
import {
  type Answer,
  contentOf,
  isSystem,
  namedEvent,
  type Protocol,
  systemIn,
  textOf,
  type Wire,
} from "./protocol.ts";

function messagesOf({ role, content }: Wire): Message[] {
  const blocks: Wire[] = Array.isArray(content) ? content : [];
  const own = contentOf(content);
  const calls = blocks.flatMap(({ type, name, input }) => (type === "tool_use" ? { name, args: input } : []));
  if (role === "assistant") return [{ role, ...own, calls }];
  const results = blocks.filter(({ type }) => type === "tool_result");
  return [
    ...results.map((result): Message => ({ role: "tool", id: result.tool_use_id, ...contentOf(result.content) })),
    ...(own.text || own.images ? [{ role, ...own }] : []),
  ];
}

function blocksOf({ id, text, thinking, search, calls }: Answer): Wire[] {
  const searchId = `srvtoolu_${id}`;
  const searched = [
    { type: "server_tool_use", id: searchId, name: "web_search", input: { query: search } },
    { type: "web_search_tool_result", tool_use_id: searchId, content: [] },
  ];
  return [
    ...(thinking ? [{ type: "thinking", thinking, signature: "scripted" }] : []),
    ...(search ? searched : []),
    ...(text ? [{ type: "text", text }] : []),
    ...calls.map(({ id: callId, name, json }) => ({ type: "tool_use", id: callId, name, input: JSON.parse(json) })),
  ];
}

function bodyOf(answer: Answer): Wire {
  return {
    id: answer.id,
    type: "message",
    role: "assistant",
    model: "scripted",
    content: blocksOf(answer),
    stop_reason: answer.calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: answer.input, output_tokens: answer.output },
  };
}

/** A block as it starts, and the deltas that fill it. */
function streamed(block: Wire): { start: Wire; deltas: Wire[] } {
  const { type, text, thinking, signature, input } = block;
  if (type === "text") return { start: { type, text: "" }, deltas: [{ type: "text_delta", text }] };
  if (type === "thinking") {
    const deltas = [
      { type: "thinking_delta", thinking },
      { type: "signature_delta", signature },
    ];
    return { start: { type, thinking: "", signature: "" }, deltas };
  }
  if (!input) return { start: block, deltas: [] };
  return {
    start: { ...block, input: {} },
    deltas: [{ type: "input_json_delta", partial_json: JSON.stringify(input) }],
  };
}

function blockEvents(block: Wire, index: number): Wire[] {
  const { start, deltas } = streamed(block);
  return [
    { type: "content_block_start", index, content_block: start },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

export const anthropicMessages: Protocol = {
  path: "/messages",
  read: ({ system, messages, tools = [] }) => ({
    system: [textOf(system), ...systemIn(messages)].filter(Boolean).join("\n"),
    tools: tools.map(({ name, description, input_schema }: Wire) => ({ name, description, parameters: input_schema })),
    messages: messages.filter((message: Wire) => !isSystem(message)).flatMap(messagesOf),
  }),
  whole: bodyOf,
  events(answer) {
    const { content, stop_reason, ...message } = bodyOf(answer);
    const events = [
      { type: "message_start", message: { ...message, content: [] } },
      ...content.flatMap(blockEvents),
      { type: "message_delta", delta: { stop_reason }, usage: message.usage },
      { type: "message_stop" },
    ];
    return events.map(namedEvent);
  },
};
