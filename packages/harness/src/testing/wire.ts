// A model behind `fetch`, so that any SDK's own provider can talk to it. Nothing touches the network.
import { asArguments } from "@x/core/internal";
import type { Message, Model, ModelReply, ModelRequest } from "./model.ts";

/** A part of a request's body, of which nothing is assumed. */
// biome-ignore lint/suspicious/noExplicitAny: two providers' wire formats, read loosely.
type Wire = any;

/** A reply, with ids for its calls and the tokens to report. */
interface Answer {
  text: string;
  calls: Array<{ id: string; name: string; json: string }>;
  tokens: number;
}

/** One provider's API. */
interface Protocol {
  read(body: Wire): ModelRequest;
  whole(answer: Answer): object;
  events(answer: Answer): string[];
}

function textOf(content: Wire): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.flatMap((block) => block.text ?? []).join("\n");
}

const isSystem = ({ role }: Wire): boolean => role === "system" || role === "developer";

const chat: Protocol = {
  read: ({ messages, tools = [] }) => ({
    system: textOf(messages.filter(isSystem).map(({ content }: Wire) => ({ text: textOf(content) }))),
    tools: tools.map((tool: Wire) => tool.function),
    messages: messages
      .filter((message: Wire) => !isSystem(message))
      .map(({ role, content, tool_calls, tool_call_id }: Wire): Message => {
        const calls = tool_calls?.map((call: Wire) => ({
          name: call.function.name,
          args: asArguments(call.function.arguments),
        }));
        return { role, text: textOf(content), ...(calls && { calls }), ...(tool_call_id && { id: tool_call_id }) };
      }),
  }),
  whole: (answer) => chatBody(answer, "message"),
  events: (answer) => [`data: ${JSON.stringify(chatBody(answer, "delta"))}`, "data: [DONE]"],
};

function chatBody({ text, calls, tokens }: Answer, key: "message" | "delta"): object {
  const toolCalls = calls.map(({ id, name, json }, index) => ({
    index,
    id,
    type: "function",
    function: { name, arguments: json },
  }));
  const message = { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls: toolCalls }) };
  return {
    ...{ id: `reply-${crypto.randomUUID()}`, created: 0, model: "scripted" },
    choices: [{ index: 0, [key]: message, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 },
  };
}

function anthropicMessages({ role, content }: Wire): Message[] {
  const blocks: Wire[] = Array.isArray(content) ? content : [];
  const text = textOf(content);
  const calls = blocks.flatMap(({ type, name, input }) => (type === "tool_use" ? { name, args: input } : []));
  if (role === "assistant") return [{ role, text, calls }];
  const results = blocks.filter(({ type }) => type === "tool_result");
  return [
    ...results.map((result): Message => ({ role: "tool", id: result.tool_use_id, text: textOf(result.content) })),
    ...(text ? [{ role, text }] : []),
  ];
}

function anthropicBody({ text, calls, tokens }: Answer): Wire {
  const uses = calls.map(({ id, name, json }) => ({ type: "tool_use", id, name, input: JSON.parse(json) }));
  return {
    ...{ id: `reply-${crypto.randomUUID()}`, type: "message", role: "assistant", model: "scripted" },
    content: [...(text ? [{ type: "text", text }] : []), ...uses],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: tokens, output_tokens: 1 },
  };
}

const anthropic: Protocol = {
  read: ({ system, messages, tools = [] }) => ({
    system: textOf(system),
    tools: tools.map(({ name, description, input_schema }: Wire) => ({ name, description, parameters: input_schema })),
    messages: messages.flatMap(anthropicMessages),
  }),
  whole: anthropicBody,
  events(answer) {
    const { content, stop_reason, ...message } = anthropicBody(answer);
    const blocks = content.flatMap((block: Wire, index: number) => {
      const isText = block.type === "text";
      const delta = isText
        ? { type: "text_delta", text: block.text }
        : { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
      return [
        { type: "content_block_start", index, content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    });
    const events = [
      { type: "message_start", message: { ...message, content: [] } },
      ...blocks,
      { type: "message_delta", delta: { stop_reason }, usage: message.usage },
      { type: "message_stop" },
    ];
    return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}`);
  },
};

/**
 * A `fetch` for an SDK's provider, which `model` answers. It speaks OpenAI's Chat Completions and Anthropic's Messages,
 * streamed or not. A model that throws gives status 400, which no SDK tries again.
 */
export function scriptedFetch(model: Model): typeof fetch {
  let calls = 0;
  return async (input, init) => {
    const request = new Request(input, init);
    const { pathname } = new URL(request.url);
    try {
      if (!/\/(messages|chat\/completions)$/.test(pathname))
        throw new Error(`A scripted model speaks Chat Completions and Messages, not ${pathname}.`);
      const protocol = pathname.endsWith("/messages") ? anthropic : chat;
      const text = await request.text();
      const body = JSON.parse(text);
      const reply: ModelReply = await model(protocol.read(body));
      const made = (reply.calls ?? []).map(({ name, args = {} }) => ({
        id: `call_${++calls}`,
        name,
        json: JSON.stringify(args),
      }));
      const answer = { text: reply.text ?? "", calls: made, tokens: Math.ceil(text.length / 4) };
      if (!body.stream) return Response.json(protocol.whole(answer));
      return new Response(`${protocol.events(answer).join("\n\n")}\n\n`, {
        headers: { "content-type": "text/event-stream" },
      });
    } catch (error) {
      return Response.json(
        { type: "error", error: { type: "invalid_request_error", message: String(error) } },
        { status: 400 },
      );
    }
  };
}
