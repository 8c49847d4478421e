// OpenAI's Responses. A client may refer to an item of an earlier reply by its id, so those are remembered.
import { asArguments } from "@x/core/internal";
import type { Message } from "../model.ts";
import { type Answer, contentOf, isSystem, namedEvent, type Protocol, systemIn, type Wire } from "./protocol.ts";

/** A reply is several items here, and one message to a scripted model. */
function messagesOf(items: readonly Wire[]): Message[] {
  const messages: Message[] = [];
  function reply(): Message {
    if (messages.at(-1)?.role !== "assistant") messages.push({ role: "assistant", text: "" });
    return messages.at(-1) as Message;
  }
  for (const item of items) {
    if (item.type === "function_call") {
      const { calls = [] } = reply();
      reply().calls = [...calls, { name: item.name, args: asArguments(item.arguments) }];
    } else if (item.type === "function_call_output") {
      messages.push({ role: "tool", id: item.call_id, ...contentOf(item.output) });
    } else if (item.role === "assistant") reply().text += contentOf(item.content).text;
    else if (item.role && !isSystem(item)) messages.push({ role: item.role, ...contentOf(item.content) });
  }
  return messages;
}

function itemsOf({ id, text, thinking, search, calls }: Answer): Wire[] {
  const status = "completed";
  const reasoning = { type: "reasoning", id: `rs_${id}`, summary: [{ type: "summary_text", text: thinking }] };
  const searched = { type: "web_search_call", id: `ws_${id}`, status, action: { type: "search", query: search } };
  const content = [{ type: "output_text", text, annotations: [] }];
  return [
    ...(thinking ? [reasoning] : []),
    ...(search ? [searched] : []),
    ...(text || calls.length === 0 ? [{ type: "message", id: `msg_${id}`, role: "assistant", status, content }] : []),
    ...calls.map(({ id: callId, name, json }, at) => ({
      type: "function_call",
      id: `fc_${id}_${at}`,
      call_id: callId,
      name,
      arguments: json,
      status,
    })),
  ];
}

function itemEvents(item: Wire, output_index: number): Wire[] {
  const place = { item_id: item.id, output_index };
  const added = (start: Wire): Wire => ({ type: "response.output_item.added", output_index, item: start });
  const done = { type: "response.output_item.done", output_index, item };
  if (item.type === "function_call") {
    const delta = { type: "response.function_call_arguments.delta", ...place, delta: item.arguments };
    return [added({ ...item, arguments: "", status: "in_progress" }), delta, done];
  }
  if (item.type !== "message") return [added(item), done];
  const [part] = item.content;
  return [
    added({ ...item, content: [], status: "in_progress" }),
    { type: "response.content_part.added", ...place, content_index: 0, part: { ...part, text: "" } },
    { type: "response.output_text.delta", ...place, content_index: 0, delta: part.text },
    { type: "response.content_part.done", ...place, content_index: 0, part },
    done,
  ];
}

export function responses(): Protocol {
  const given = new Map<string, Wire>();

  function bodyOf(answer: Answer): Wire {
    const output = itemsOf(answer);
    for (const item of output) given.set(item.id, item);
    const usage = {
      input_tokens: answer.input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: answer.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: answer.input + answer.output,
    };
    return { id: answer.id, object: "response", created_at: 0, model: "scripted", status: "completed", output, usage };
  }

  return {
    path: "/responses",
    read({ instructions, input, tools = [] }) {
      const listed: Wire[] = typeof input === "string" ? [{ role: "user", content: input }] : input;
      const items = listed.map((item) => (item.type === "item_reference" && given.get(item.id)) || item);
      return {
        system: [instructions, ...systemIn(items)].filter(Boolean).join("\n"),
        tools: tools.map(({ type, name = type, description, parameters }: Wire) => ({ name, description, parameters })),
        messages: messagesOf(items),
      };
    },
    whole: bodyOf,
    events(answer) {
      const response = bodyOf(answer);
      const events = [
        { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
        ...response.output.flatMap(itemEvents),
        { type: "response.completed", response },
      ];
      return events.map((event, sequence_number) => namedEvent({ ...event, sequence_number }));
    },
  };
}
