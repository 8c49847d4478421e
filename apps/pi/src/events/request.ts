// Before each request: old results become stubs, and finished turns are folded. Pi takes a lasting edit only at a turn's
// end, so the request carries the stubs first, and the same ones are stored later. A fold is laid over each request.
import type { HistoryMessage } from "@x/harness";
import { cacheOf } from "../cache.ts";
import { callOf } from "../calls.ts";
import type { Context, Draft, Events, Message, Part } from "../host.ts";
import { textOf } from "../messages.ts";
import type { Agent, Runtime } from "../runtime.ts";
import type { DigestDetails } from "./tool-calls.ts";

const idOf = ({ timestamp, toolCallId }: Message): string => `${timestamp} ${toolCallId}`;

const partsOf = ({ content }: Message): readonly Part[] => (Array.isArray(content) ? content : []);

function historyMessage(message: Message, index: number, cwd: string): HistoryMessage {
  const text = textOf(message) || message.summary || message.output || "";
  const parts = (type: string): Part[] => partsOf(message).filter((part) => part.type === type);
  if (message.role === "assistant") {
    const thinking = parts("thinking").map((part) => part.thinking || " ");
    const calls = parts("toolCall").map((part) => callOf(part, cwd));
    return { id: String(index), role: "assistant", text, thinking: thinking.join("\n"), calls };
  }
  if (message.role !== "toolResult") return { id: String(index), role: "user", text, typed: message.role === "user" };
  const images = parts("image").map(({ data = "", mimeType = "" }) => ({ data, mimeType }));
  const capture = (message.details as DigestDetails | undefined)?.waymark?.capture;
  const { toolCallId: callId = "", isError } = message;
  // Pi's shell fails exactly when its command does, and names the status at the end.
  const status = isError ? /Command exited with code (\d+)$/.exec(text.slice(-60))?.[1] : "0";
  const exitCode = message.toolName === "bash" && status ? Number(status) : undefined;
  return { id: idOf(message), role: "tool", callId, text, images, capture, isError, exitCode };
}

/**
 * OpenAI rejects a text or a call that has its item's id, if the reasoning before it is missing. Pi leaves those ids
 * out of a reply that came from another model, so this copy passes for one.
 */
function withoutReasoning(message: Message): Message {
  const parts = partsOf(message).filter(({ type }) => type !== "thinking");
  return { ...message, content: parts, model: `${message.model} (folded)` };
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
  const places = new Map(history.map(({ id }, index) => [id, index]));
  const stubs = new Map<string, string>();
  const toSend = prepared.messages.map((sent): Message => {
    const index = places.get(sent.id) ?? -1;
    const message = messages[index];
    if (!message) return { role: "user", content: [{ type: "text", text: sent.text }], timestamp: 0 };
    if (sent === history[index]) return message;
    if (sent.role !== "tool") return withoutReasoning(message);
    stubs.set(sent.id, sent.text);
    return { ...message, content: [{ type: "text", text: sent.text }] };
  });
  agent.unsavedStubs = stubs;
  const isSame = toSend.length === messages.length && toSend.every((message, index) => message === messages[index]);
  return isSame ? undefined : { messages: toSend };
}

/** The edits that store the last request's stubs. At a run's last turn they wait, since Pi would stop warming the cache. */
export function stubEdits(agent: Agent, { toolResults, context }: Events["turn_end"]): Draft[] {
  if (toolResults.length === 0 || !agent.unsavedStubs?.size) return [];
  return context.contextEntries.flatMap(({ sourceEntry, messages: [message] }): Draft[] => {
    const content = message?.role === "toolResult" && agent.unsavedStubs?.get(idOf(message));
    return content ? [{ type: "context_edit", targetId: sourceEntry.id, replacement: { content } }] : [];
  });
}
