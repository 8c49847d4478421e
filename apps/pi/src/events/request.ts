// Before each request: old results become stubs. Pi takes a lasting edit only at a turn's end, so the request carries
// the stubs first, and the same ones are stored later.
import type { HistoryMessage } from "@x/harness";
import { cacheOf } from "../cache.ts";
import { callOf } from "../calls.ts";
import type { Context, Draft, Events, Message, Part } from "../host.ts";
import { textOf } from "../messages.ts";
import type { Agent, Runtime } from "../runtime.ts";
import type { DigestDetails } from "./tool-calls.ts";

const idOf = ({ timestamp, toolCallId }: Message): string => `${timestamp} ${toolCallId}`;

function historyMessage(message: Message, index: number, cwd: string): HistoryMessage {
  const text = textOf(message) || message.summary || message.output || "";
  const parts = (type: string): Part[] =>
    (Array.isArray(message.content) ? message.content : []).filter((part) => part.type === type);
  if (message.role === "assistant") {
    const thinking = parts("thinking").map((part) => part.thinking || " ");
    const calls = parts("toolCall").map((part) => callOf(part, cwd));
    return { id: String(index), role: "assistant", text, thinking: thinking.join("\n"), calls };
  }
  if (message.role !== "toolResult") return { id: String(index), role: "user", text, typed: message.role === "user" };
  const images = parts("image").map(({ data = "", mimeType = "" }) => ({ data, mimeType }));
  const capture = (message.details as DigestDetails | undefined)?.waymark?.capture;
  return { id: idOf(message), role: "tool", callId: message.toolCallId ?? "", text, images, capture };
}

/** What `context_with_system` answers, for the main agent or a child. */
export async function prepareRequest(
  runtime: Runtime,
  agent: Agent,
  { messages }: Events["context_with_system"],
  ctx: Context,
): Promise<{ messages: Message[] } | undefined> {
  const { skills = [], contextFiles = [] } = runtime.promptOptions ?? {};
  const history = messages.map((message, index) => historyMessage(message, index, ctx.cwd));
  const prepared = await agent.conversation.prepare(history, {
    ...cacheOf(ctx),
    standingTokens: JSON.stringify(messages.filter(({ role }) => role === "system")).length / 4,
    protect: { paths: [...skills.map(({ baseDir }) => baseDir), ...contextFiles.map(({ path }) => path)] },
  });
  runtime.showNotices(prepared.actions);
  const stubs = prepared.messages.filter((message, index) => message !== history[index]);
  agent.unsavedStubs = new Map(stubs.map(({ id, text }) => [id, text]));
  if (stubs.length === 0) return undefined;
  const withStub = (message: Message): Message => {
    const text = message.role === "toolResult" && agent.unsavedStubs?.get(idOf(message));
    return text ? { ...message, content: [{ type: "text", text }] } : message;
  };
  return { messages: messages.map(withStub) };
}

/** The edits that store the last request's stubs. At a run's last turn they wait, since Pi would stop warming the cache. */
export function stubEdits(agent: Agent, { toolResults, context }: Events["turn_end"]): Draft[] {
  if (toolResults.length === 0 || !agent.unsavedStubs?.size) return [];
  return context.contextEntries.flatMap(({ sourceEntry, messages: [message] }): Draft[] => {
    const content = message?.role === "toolResult" && agent.unsavedStubs?.get(idOf(message));
    return content ? [{ type: "context_edit", targetId: sourceEntry.id, replacement: { content } }] : [];
  });
}
