// A scripted model on loopback that speaks the chat completions protocol and records what it is sent.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { listenOnLoopback } from "./loopback.ts";

export interface ChatCall {
  name: string;
  args: object;
}

/** Text, one tool call, or several things at once. `tokens` is the context's size as the model reports it. */
export type ChatReply = string | ChatCall | { text?: string; calls?: ChatCall[]; tokens?: number; status?: number };
/** A reply, or a function of the request that gives one. A promise that never settles is a model that hangs. */
export type ChatStep = ChatReply | ((request: ChatRequest) => ChatReply | Promise<ChatReply>);

interface WireMessage {
  role: string;
  content?: string | Array<{ text?: string }> | null;
  tool_calls?: Array<{ id: string; function: { name: string; arguments: string } }>;
}

/** One request, as the model received it. */
export interface ChatRequest {
  body: { messages: WireMessage[]; tools?: Array<{ function: { name: string } }> };
  system: string;
  tools: string[];
  /** Without the system prompt. */
  messages: Array<{ role: string; text: string }>;
  /** The text of everything since the model last spoke: tool results and messages. */
  latest: string;
  /** The text of all messages. */
  all: string;
}

export interface ChatModel {
  url: string;
  requests: ChatRequest[];
  /** Adds steps. Each request takes the next one; with none left it gets an HTTP error. */
  script(...steps: ChatStep[]): void;
  /** How many steps no request has taken. */
  left(): number;
  close(): Promise<void>;
}

function readRequest(body: ChatRequest["body"]): ChatRequest {
  const [head, ...messages] = body.messages.map(({ role, content }) => ({
    role,
    text: typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("\n"),
  }));
  const from = (start: number): string =>
    messages
      .slice(start)
      .map(({ text }) => text)
      .join("\n");
  const hasSystem = head?.role === "system" || head?.role === "developer";
  if (head && !hasSystem) messages.unshift(head);
  return {
    body,
    system: hasSystem ? head.text : "",
    tools: body.tools?.map((tool) => tool.function.name) ?? [],
    messages,
    latest: from(messages.findLastIndex(({ role }) => role === "assistant") + 1),
    all: from(0),
  };
}

function spelledOut(reply: ChatReply): Exclude<ChatReply, string | ChatCall> {
  if (typeof reply === "string") return { text: reply };
  return "name" in reply ? { calls: [reply] } : reply;
}

/** Starts the server. `countTokens` gives the usage that it reports; by default a quarter of the request's length. */
export async function startChatModel(
  countTokens = (request: ChatRequest): number => Math.ceil(JSON.stringify(request.body).length / 4),
): Promise<ChatModel> {
  const requests: ChatRequest[] = [];
  const steps: ChatStep[] = [];
  let callCount = 0;
  const server = createServer(async (incoming, response) => {
    try {
      const request = readRequest((await json(incoming)) as ChatRequest["body"]);
      requests.push(request);
      const step = steps.shift();
      if (step === undefined) throw new Error(`The script has no step left for: ${request.latest.slice(0, 500)}`);
      const { text, calls, tokens, status } = spelledOut(typeof step === "function" ? await step(request) : step);
      if (status) return void response.writeHead(status).end(JSON.stringify({ error: { message: text } }));
      const tool_calls = calls?.map(({ name, args }, index) => ({
        ...{ index, id: `call_${++callCount}`, type: "function" },
        function: { name, arguments: JSON.stringify(args) },
      }));
      const chunk = {
        choices: [{ index: 0, delta: { content: text, tool_calls }, finish_reason: calls ? "tool_calls" : "stop" }],
        usage: { prompt_tokens: tokens ?? countTokens(request), completion_tokens: 10 },
      };
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }));
    }
  });
  return {
    ...(await listenOnLoopback(server)),
    requests,
    script: (...more) => void steps.push(...more),
    left: () => steps.length,
  };
}
