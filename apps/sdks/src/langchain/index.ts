import type { Reply, ToolRequest } from "@x/harness";
import {
  type AgentMiddleware,
  AIMessage,
  createMiddleware,
  type ModelRequest,
  type ToolCallRequest,
  ToolMessage,
  tool,
} from "langchain";
import { textIn } from "../content.ts";
import { type Opened, openWaymark, type Waymark } from "../open.ts";
import type { Child, WaymarkOptions } from "../options.ts";
import { passUpSignals, survivingErrors } from "./errors.ts";
import { FORMAT } from "./messages.ts";

export type { Child, Waymark, WaymarkOptions };

/** What LangChain gives middleware of the run. It has the `context`. */
export type Runtime = ToolCallRequest["runtime"];

/** A model that was named by a string keeps that name among its defaults. */
function modelIdOf({ model }: ModelRequest): string | undefined {
  const { _defaultConfig: defaults, ...own } = model as { model?: unknown; modelName?: unknown; modelId?: unknown } & {
    _defaultConfig?: { model?: unknown };
  };
  return [own.model, own.modelName, own.modelId, defaults?.model].find((name) => typeof name === "string");
}

/** With a `responseFormat`, the last answer is no message but an update that holds it. */
function replyOf(answer: unknown): Reply {
  const isMessage = AIMessage.isInstance(answer);
  const messages: unknown[] = isMessage ? [answer] : ((answer as { messages?: unknown[] }).messages ?? []);
  const reply = messages.find((message) => AIMessage.isInstance(message));
  const usage = { input: reply?.usage_metadata?.input_tokens, output: reply?.usage_metadata?.output_tokens };
  return { text: textIn(reply?.content), hasCalls: isMessage && Boolean(answer.tool_calls?.length), usage };
}

function middlewareFor({ loop, call, isOurs }: Opened<Runtime>): AgentMiddleware {
  const errorFor = ({ toolCall: { id = "", name } }: ToolCallRequest, content: string): ToolMessage =>
    new ToolMessage({ tool_call_id: id, name, content, status: "error" });

  /** It takes any arguments, since LangChain's own check of them is stricter than ours. */
  function runnerOf(request: ToolCallRequest): ToolCallRequest["tool"] {
    const { toolCall, runtime } = request;
    async function run(args: unknown): Promise<ToolMessage | string> {
      const thrown: unknown[] = [];
      const how = { id: toolCall.id, signal: runtime.signal, context: runtime };
      const { text, isError } = await call(toolCall.name, args, {
        ...how,
        onChildError: (error) => thrown.push(error),
      });
      passUpSignals(thrown);
      return isError ? errorFor(request, text) : text;
    }
    return tool(run, { name: toolCall.name, description: toolCall.name, schema: { type: "object" } });
  }

  return createMiddleware({
    name: "waymark",
    tools: loop.conversation.tools.map(({ name, description, parameters }) =>
      tool(() => "", { name, description, schema: parameters }),
    ),
    async wrapModelCall(request, handler) {
      const tools = request.tools.map(({ name }) => String(name));
      const facts = { model: modelIdOf(request), tools, signal: request.runtime.signal };
      const { system, messages } = await loop.beforeRequest(request.messages, FORMAT, facts);
      const own = request.systemMessage;
      const systemMessage = system ? own.concat(own.text ? `\n\n${system}` : system) : own;
      const reply = await handler({ ...request, messages, systemMessage });
      await loop.afterReply(replyOf(reply));
      return reply;
    },
    async wrapToolCall(request, handler) {
      const { id = "", name, args } = request.toolCall;
      if (isOurs(name)) return handler({ ...request, tool: runnerOf(request) });
      const { metadata } = (request.tool ?? {}) as { metadata?: Pick<ToolRequest, "annotations"> };
      const annotations = metadata?.annotations;
      const admission = await loop.admit({ id, name, args, annotations }, { signal: request.runtime.signal });
      if (admission.refusal !== undefined) return errorFor(request, admission.refusal);
      try {
        const result = await handler({
          ...request,
          tool: request.tool && survivingErrors(request.tool),
          toolCall: { ...request.toolCall, args: admission.args as typeof args },
        });
        admission.ended(ToolMessage.isInstance(result) ? (result.artifact ?? result.content) : undefined);
        return result;
      } catch (error) {
        admission.ended(error);
        throw error;
      }
    },
  });
}

/** Gives the middleware that puts Waymark inside `createAgent`. List it last. One call is one conversation. */
export function withWaymark(options: WaymarkOptions<Runtime> = {}): { middleware: AgentMiddleware; waymark: Waymark } {
  const opened = openWaymark("LangChain", options);
  return { middleware: middlewareFor(opened), waymark: opened.waymark };
}
