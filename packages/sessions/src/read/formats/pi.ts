import { PI } from "@x/core/hosts";
import { hashOf, type ToolCall } from "@x/core/internal";
import { abandonedRanges } from "../branches.ts";
import { cleanMessage } from "../clean.ts";
import { blocksOf, countOf, isoTime, type Json, numberOf, objectOf, stringOf, textOf } from "../json.ts";
import { type Format, MAX_WAITING, type ReaderState, type RecordedUsage, type TranscriptEvent } from "./format.ts";
import { marksIn } from "./marks.ts";

const MARK = "waymark-untyped";
const markOf = (text: string): string => hashOf(text.trim(), 16);

/**
 * Pi stores a message that an extension sent just as it stores a person's. On an `input` event whose source is
 * `extension`, pass this to `pi.appendEntry`, and the message will be read with `typed: false`.
 */
export function piUntypedMark(text: string): { customType: string; data: { v: 1; hash: string } } {
  return { customType: MARK, data: { v: 1, hash: markOf(text) } };
}

function callOf(id: unknown, name: unknown, args?: unknown): ToolCall {
  const request = { id: stringOf(id), name: stringOf(name), args };
  return { ...request, ...PI.classify(request) };
}

function readUser(id: string, text: string, state: ReaderState): TranscriptEvent[] {
  const marked = state.untyped?.length ? state.untyped.indexOf(markOf(text)) : -1;
  if (marked >= 0) state.untyped?.splice(marked, 1);
  return [
    { type: "user", id, text, typed: marked < 0 && !text.startsWith("<waymark-"), only: "conversation" },
    // Whoever sent it, it starts a turn.
    { type: "user", text, typed: true, only: "context" },
  ];
}

function readReply(id: string, message: Json): TranscriptEvent[] {
  const blocks = blocksOf(message.content);
  const thinking = blocks.map((block) => stringOf(block.thinking)).join("");
  const calls = blocks
    .filter(({ type }) => type === "toolCall")
    .map((call) => callOf(call.id, call.name, call.arguments));
  return [
    { type: "reply", id, text: textOf(blocks), thinking, calls, key: id },
    { type: "usage", usage: readUsage(id, message) },
  ];
}

function readUsage(id: string, { usage, model, timestamp }: Json): RecordedUsage {
  const counted = objectOf(usage);
  return {
    input: countOf(counted.input),
    cacheRead: countOf(counted.cacheRead),
    cacheWrite: countOf(counted.cacheWrite),
    longWrite: countOf(counted.cacheWrite1h) || undefined,
    output: countOf(counted.output),
    dollars: countOf(objectOf(counted.cost).total) || undefined,
    model: stringOf(model) || undefined,
    key: id ? `${id} ${timestamp}` : undefined,
  };
}

/** Waymark's state is written at the end of a turn, and holds only the fields that changed. */
function readState({ stubs, folds }: Json): TranscriptEvent[] {
  const mark = folds ? "fold" : stubs ? "stubs" : "present";
  return [{ type: "mark", mark, afterwards: true, only: "context" }];
}

function readResult(id: string, message: Json): TranscriptEvent {
  const call = callOf(message.toolCallId, message.toolName);
  const whole = textOf(message.content);
  const failure = message.isError === true ? /\s*Command exited with code (\d+)$/.exec(whole.slice(-60)) : null;
  const text = failure ? whole.slice(0, -failure[0].length) : whole;
  const success = call.kind === "shell" && !message.isError ? 0 : undefined;
  return { type: "result", id, callId: call.id, call, text, exitCode: failure ? Number(failure[1]) : success };
}

function readMessage(id: string, message: Json, state: ReaderState): TranscriptEvent[] {
  if (message.role === "user") return readUser(id, textOf(message.content), state);
  if (message.role === "assistant") return readReply(id, message);
  if (message.role === "toolResult") return [readResult(id, message)];
  if (message.role !== "bashExecution" || message.excludeFromContext) return [];
  // The user ran this command themselves, and the model is sent its output as their message.
  const text = stringOf(message.output);
  const call = callOf(id, "bash", { command: stringOf(message.command) });
  return [
    { type: "result", id, callId: id, call, text, exitCode: numberOf(message.exitCode), only: "conversation" },
    { type: "user", text, typed: false, only: "context" },
  ];
}

export const pi: Format = {
  header(entry) {
    if (entry.type !== "session" || !stringOf(entry.id)) return undefined;
    const parent = /([^_\\/]+)\.jsonl$/.exec(stringOf(entry.parentSession))?.[1];
    const startedAt = isoTime(entry.timestamp) ?? new Date(0).toISOString();
    return { id: stringOf(entry.id), host: "pi", cwd: stringOf(entry.cwd), startedAt, parent, driver: "person" };
  },
  abandoned: abandonedRanges,
  read(entry, state) {
    const id = stringOf(entry.id);
    if (id && "parentId" in entry) {
      if (state.leaf && entry.parentId !== state.leaf) state.branched = true;
      state.leaf = id;
    }
    if (entry.type === "session_info") state.name = cleanMessage(stringOf(entry.name).slice(0, 2000));
    if (entry.type === "custom" && entry.customType === MARK) {
      state.untyped = [...(state.untyped ?? []), stringOf(objectOf(entry.data).hash)].slice(-MAX_WAITING);
    }
    if (entry.type === "message") return readMessage(id, objectOf(entry.message), state);
    if (entry.customType === "waymark-state") return readState(objectOf(entry.data));
    // Summaries and extensions' messages are not searched: they repeat other turns, and may repeat injected memory.
    const text = stringOf(entry.summary) || textOf(entry.content);
    const added: TranscriptEvent = { type: "user", text, typed: false, only: "context" };
    const events = [...marksIn(text), added];
    if (entry.type === "compaction") events.unshift({ type: "compaction" });
    if (entry.usage) events.unshift({ type: "usage", usage: readUsage(id, entry), aside: true });
    return events;
  },
  skim(head, line) {
    const callId = /"role":"toolResult","toolCallId":"([^"]+)"/.exec(head)?.[1];
    return callId ? { callId, size: line.length } : undefined;
  },
};
