// A scripted model on loopback that speaks the Responses protocol as Codex uses it, and records what it is sent.
import { createServer, type IncomingHttpHeaders } from "node:http";
import { json } from "node:stream/consumers";
import { listenOnLoopback } from "./loopback.ts";

/** A call with `args`, or with free-form `input` such as a patch. In code mode it is sent as a script. */
export interface ResponsesCall {
  name: string;
  namespace?: string;
  args?: object;
  input?: string;
}

/** The final text or calls. `tokens` is the context's size as the model reports it. */
export type ResponsesReply = string | ((ResponsesCall | { calls: ResponsesCall[] }) & { tokens?: number });
export type ResponsesStep = ResponsesReply | ((request: ResponsesRequest) => ResponsesReply | Promise<ResponsesReply>);

type WireText = string | Array<{ text?: string }>;
interface WireItem {
  type?: string;
  role?: string;
  content?: WireText;
  output?: WireText;
}

/** One request, as the model received it. */
export interface ResponsesRequest {
  body: { instructions?: string; input: WireItem[]; tools?: object[] };
  /** Who asks: the main agent, a child, or Codex for a summary. */
  from: "main" | "child" | "compaction";
  /** The text of everything since the model last spoke: tool results and messages. */
  latest: string;
  /** The text of all input. */
  all: string;
}

export interface ResponsesModel {
  url: string;
  requests: ResponsesRequest[];
  /** Adds steps for the main agent. Each request takes the next one; with none left it gets an HTTP error. */
  script(...steps: ResponsesStep[]): void;
  /** The same for its children. */
  scriptChild(...steps: ResponsesStep[]): void;
  /** How many steps no request has taken. */
  left(): number;
  /** Drops them, so that a test that has failed does not upset the next. */
  clear(): void;
  close(): Promise<void>;
}

function textOf(items: WireItem[]): string {
  const parts = items.flatMap<string | { text?: string }>(({ content, output }) => content ?? output ?? []);
  return parts.map((part) => (typeof part === "string" ? part : (part.text ?? ""))).join("\n");
}

function readRequest(body: ResponsesRequest["body"], headers: IncomingHttpHeaders): ResponsesRequest {
  const spoke = body.input.findLastIndex(({ type = "", role }) => role === "assistant" || type.endsWith("_call"));
  const compacts = /"request_kind":"compact/.test(String(headers["x-codex-turn-metadata"]));
  return {
    body,
    from: compacts ? "compaction" : headers["x-openai-subagent"] ? "child" : "main",
    latest: textOf(body.input.slice(spoke + 1)),
    all: textOf(body.input),
  };
}

function scriptFor({ name, namespace, args = {}, input }: ResponsesCall): string {
  const call = `tools.${namespace ? `${namespace}__` : ""}${name}(${JSON.stringify(input ?? args)})`;
  return `// @exec: {"yield_time_ms": 60000}
const result = await ${call};
text(result.content?.[0].text ?? (result.output === undefined ? result : \`exited with code \${result.exit_code}\\n\${result.output}\`));`;
}

function itemFor(reply: string | ResponsesCall, id: string, { body }: ResponsesRequest): object {
  if (typeof reply === "string") {
    return { type: "message", role: "assistant", id, content: [{ type: "output_text", text: reply }] };
  }
  const { name, namespace, args = {}, input } = reply;
  const scripted = !body.tools && (namespace?.startsWith("mcp__") || /^(exec_command|apply_patch|read_mcp)/.test(name));
  if (scripted) return { type: "custom_tool_call", call_id: id, name: "exec", input: scriptFor(reply) };
  if (input !== undefined) return { type: "custom_tool_call", call_id: id, name, input };
  return { type: "function_call", call_id: id, name, namespace, arguments: JSON.stringify(args) };
}

/** Starts the server. It answers a request for a summary by itself. */
export async function startResponsesModel(): Promise<ResponsesModel> {
  const requests: ResponsesRequest[] = [];
  const steps = { main: [] as ResponsesStep[], child: [] as ResponsesStep[] };
  const server = createServer(async (incoming, response) => {
    try {
      const request = readRequest((await json(incoming)) as ResponsesRequest["body"], incoming.headers);
      const id = `call_${requests.push(request)}`;
      const step = request.from === "compaction" ? "Work is under way." : steps[request.from].shift();
      if (step === undefined) throw new Error(`The script has no step left for: ${request.latest.slice(0, 500)}`);
      const reply = typeof step === "function" ? await step(request) : step;
      const tokens = (typeof reply === "object" && reply.tokens) || 1000;
      const usage = { input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 };
      const parts = typeof reply === "object" && "calls" in reply ? reply.calls : [reply];
      const items = parts.map((part, at) => itemFor(part, at === 0 ? id : `${id}_${at}`, request));
      const events = [
        { type: "response.created", response: { id } },
        ...items.map((item) => ({ type: "response.output_item.done", item })),
        { type: "response.completed", response: { id, usage } },
      ];
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }));
    }
  });
  return {
    ...(await listenOnLoopback(server)),
    requests,
    script: (...more) => void steps.main.push(...more),
    scriptChild: (...more) => void steps.child.push(...more),
    left: () => steps.main.length + steps.child.length,
    clear: () => void Object.assign(steps, { main: [], child: [] }),
  };
}
