// A scripted model on loopback that speaks Anthropic's Messages protocol as Claude Code uses it.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { listenOnLoopback } from "./loopback.ts";

export interface MessagesCall {
  name: string;
  args: object;
}

/** The final text, one call, or several at once. `tokens` is the context's size as the model reports it, and `thinking` comes before the calls. */
export type MessagesReply =
  string | ((MessagesCall | { calls: MessagesCall[] }) & { tokens?: number; thinking?: string });
export type MessagesStep = MessagesReply | ((request: MessagesRequest) => MessagesReply | Promise<MessagesReply>);

interface WireBlock {
  type: string;
  text?: string;
  content?: WireContent;
  is_error?: boolean;
}
type WireContent = string | WireBlock[];

/** One request, as the model received it. */
export interface MessagesRequest {
  body: {
    model: string;
    stream?: boolean;
    system?: WireContent;
    messages: Array<{ role: string; content: WireContent }>;
    tools?: Array<{ name: string; defer_loading?: boolean }>;
  };
  /** Who asks: the main agent, a child, learning, or Claude Code for a summary, a title or the like. */
  from: "main" | "child" | "learning" | "compaction" | "host";
  /** The text of everything since the model last spoke: tool results and messages. */
  latest: string;
  /** The text of all messages. */
  all: string;
}

export interface MessagesModel {
  url: string;
  requests: MessagesRequest[];
  /** Adds steps for the main agent. Each request takes the next one; with none left it gets an HTTP error. */
  script(...steps: MessagesStep[]): void;
  /** The same for its children. */
  scriptChild(...steps: MessagesStep[]): void;
  /** The same for a call with no tools that asks for JSON, as learning makes. */
  scriptLearning(...steps: MessagesStep[]): void;
  /** How many steps no request has taken. */
  left(): number;
  close(): Promise<void>;
}

function textOf(content: WireContent = ""): string {
  if (typeof content === "string") return content;
  return content.map((block) => block.text ?? textOf(block.content)).join("\n");
}

function readRequest(body: MessagesRequest["body"], isChild: boolean): MessagesRequest {
  const texts = body.messages.map(({ content }) => textOf(content));
  const spoke = body.messages.findLastIndex(({ role }) => role === "assistant");
  const latest = texts.slice(spoke + 1).join("\n");
  const toolless = textOf(body.system).includes("with JSON alone") ? "learning" : "host";
  const asker = isChild ? "child" : body.tools?.length ? "main" : toolless;
  return { body, from: /create a detailed summary/.test(latest) ? "compaction" : asker, latest, all: texts.join("\n") };
}

function eventsFor(reply: MessagesReply, id: string, model: string): Array<{ type: string }> {
  const calls = typeof reply === "string" ? [] : "calls" in reply ? reply.calls : [reply];
  const blocks =
    typeof reply === "string"
      ? [{ block: { type: "text", text: "" }, delta: { type: "text_delta", text: reply } }]
      : calls.map(({ name, args }, at) => ({
          block: { type: "tool_use", id: `toolu_${id}_${at}`, name, input: {} },
          delta: { type: "input_json_delta", partial_json: JSON.stringify(args) },
        }));
  const thinking = typeof reply === "object" && reply.thinking;
  const thought = {
    block: { type: "thinking", thinking, signature: "" },
    delta: { type: "signature_delta", signature: `signed-${id}` },
  };
  const usage = { input_tokens: (typeof reply === "object" && reply.tokens) || 1000, output_tokens: 10 };
  const start = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage };
  const events = [
    { type: "message_start", message: start },
    ...(thinking ? [thought, ...blocks] : blocks).flatMap(({ block, delta }, index) => [
      { type: "content_block_start", index, content_block: block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
  return events;
}

/** Starts the server. It answers Claude Code's own requests by itself. */
export async function startMessagesModel(): Promise<MessagesModel> {
  const requests: MessagesRequest[] = [];
  const steps = { main: [] as MessagesStep[], child: [] as MessagesStep[], learning: [] as MessagesStep[] };
  const server = createServer(async (incoming, response) => {
    try {
      if (incoming.method !== "POST") return void response.writeHead(404).end();
      const body = (await json(incoming)) as MessagesRequest["body"];
      if (incoming.url?.includes("count_tokens")) {
        const tokens = Math.ceil(JSON.stringify(body).length / 4);
        return void response.writeHead(200, { "content-type": "application/json" }).end(`{"input_tokens":${tokens}}`);
      }
      const request = readRequest(body, Boolean(incoming.headers["x-claude-code-agent-id"]));
      const id = String(requests.push(request));
      const { from } = request;
      const step = from === "host" || from === "compaction" ? "Work is under way." : steps[from].shift();
      if (step === undefined) throw new Error(`The script has no step left for: ${request.latest.slice(0, 500)}`);
      const events = eventsFor(typeof step === "function" ? await step(request) : step, id, body.model);
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
    } catch (error) {
      const fault = { type: "error", error: { type: "invalid_request_error", message: String(error) } };
      response.writeHead(400).end(JSON.stringify(fault));
    }
  });
  const { url, close } = await listenOnLoopback(server);
  return {
    url: new URL(url).origin,
    close,
    requests,
    script: (...more) => void steps.main.push(...more),
    scriptChild: (...more) => void steps.child.push(...more),
    scriptLearning: (...more) => void steps.learning.push(...more),
    left: () => steps.main.length + steps.child.length + steps.learning.length,
  };
}
