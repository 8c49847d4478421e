import type { MessageFormat, PlainMessage } from "@x/harness";
import {
  type AgentMiddleware,
  AIMessage,
  type BaseMessage,
  createAgent,
  createMiddleware,
  HumanMessage,
  type ModelRequest,
  ToolMessage,
  tool,
} from "langchain";
import { imagesIn, textIn } from "../content.ts";
import { CHILD_STEPS, openWaymark, type Waymark, type WaymarkOptions } from "../open.ts";

export type { Waymark, WaymarkOptions };

const withContent = ({ tool_call_id, name, id, status, artifact }: ToolMessage, content: string): ToolMessage =>
  new ToolMessage({ tool_call_id, name, id, status, artifact, content });

const FORMAT: MessageFormat<BaseMessage> = {
  read(message): PlainMessage[] {
    const text = textIn(message.content);
    if (ToolMessage.isInstance(message))
      return [{ role: "tool", callId: message.tool_call_id, text, images: imagesIn(message.content) }];
    if (!AIMessage.isInstance(message)) return message.type === "human" ? [{ role: "user", text }] : [];
    const reasons =
      Array.isArray(message.content) && message.content.some(({ type }) => /thinking|reasoning/.test(type));
    const calls = message.tool_calls?.map(({ id = "", name, args }) => ({ id, name, args }));
    return [{ role: "assistant", text, thinking: reasons ? " " : "", calls }];
  },
  withResults(message, texts) {
    const text = ToolMessage.isInstance(message) && texts.get(message.tool_call_id);
    return text ? withContent(message as ToolMessage, text) : message;
  },
  userMessage: (text) => new HumanMessage(text),
};

function middlewareFor({ loop }: Waymark, onRequest?: (request: ModelRequest) => void): AgentMiddleware {
  const { conversation } = loop;
  const isOurs = (name: string): boolean => conversation.tools.some((each) => each.name === name);
  return createMiddleware({
    name: "waymark",
    // They are run below, since LangChain's own check of the arguments is stricter than ours.
    tools: conversation.tools.map(({ name, description, parameters }) =>
      tool(() => "", { name, description, schema: parameters }),
    ),
    async wrapModelCall(request, handler) {
      onRequest?.(request);
      const { model } = request.model as { model?: string };
      const { system, messages } = await loop.beforeRequest(request.messages, FORMAT, { model });
      const reply = await handler({
        ...request,
        messages,
        systemMessage: request.systemMessage.concat(`\n\n${system}`),
      });
      const usage = { input: reply.usage_metadata?.input_tokens, output: reply.usage_metadata?.output_tokens };
      await loop.afterReply({ text: textIn(reply.content), hasCalls: Boolean(reply.tool_calls?.length), usage });
      return reply;
    },
    async wrapToolCall(request, handler) {
      const { id = "", name, args } = request.toolCall;
      const answer = (content: string, isError: boolean): ToolMessage =>
        new ToolMessage({ tool_call_id: id, name, content, status: isError ? "error" : "success" });
      if (isOurs(name)) {
        const { text, isError } = await conversation.call(name, args, { signal: request.runtime.signal });
        return answer(text, isError);
      }
      let own: Awaited<ReturnType<typeof handler>> | undefined;
      const result = await loop.runTool({ id, name, args }, async (given) => {
        own = await handler({ ...request, toolCall: { ...request.toolCall, args: given as typeof args } });
        return ToolMessage.isInstance(own) ? own.content : undefined;
      });
      if (own && (result.text === undefined || !ToolMessage.isInstance(own))) return own;
      return own ? withContent(own as ToolMessage, result.text ?? "") : answer(result.text ?? "", true);
    },
  });
}

/** Gives the middleware for `createAgent` that puts Waymark inside it. One call is one conversation. */
export function withWaymark(options: WaymarkOptions = {}): { middleware: AgentMiddleware; waymark: Waymark } {
  let latest: ModelRequest | undefined;
  const waymark = openWaymark("LangChain", options, async (child, { prompt, signal }) => {
    const { model, tools } = latest as ModelRequest;
    const own = tools.filter(({ name }) => !String(name).startsWith("waymark"));
    const agent = createAgent({ model, tools: own, middleware: [middlewareFor(child)] });
    // Without callbacks of its own, the child's tokens would be streamed as the parent's.
    const how = { signal, recursionLimit: 2 * CHILD_STEPS, callbacks: [] };
    const { messages } = await agent.invoke({ messages: [new HumanMessage(prompt)] }, how);
    return textIn(messages.at(-1)?.content);
  });
  const middleware = middlewareFor(waymark, (request) => {
    latest = request;
  });
  return { middleware, waymark };
}
