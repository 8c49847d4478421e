import type { AssistantTurn, HistoryMessage, ToolCall } from "@x/core";
import { isoTime, type Json } from "../read/json.ts";

/** What a provider counted for one request. `input` is what was neither read from the cache nor written to it. */
export interface RecordedUsage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  dollars?: number;
}

/** A message as the model was sent it. `at` is in seconds. */
export type RecordedMessage = HistoryMessage & { at: number; usage?: RecordedUsage };

type Reply = AssistantTurn & { at: number; usage?: RecordedUsage; calls: ToolCall[] };

/** Collects a transcript's lines into contexts. A compaction ends one and starts the next. */
export interface ContextBuilder {
  readonly contexts: RecordedMessage[][];
  /** Call it for each line before the others. */
  setTime(entry: Json): void;
  user(text: string, typed: boolean): void;
  /** Adds to the reply with this key. Without a key, it adds to the last message if that is a reply. */
  reply(part: { text?: string; thinking?: string; calls?: ToolCall[] }, key?: string): void;
  /** For the latest reply, unless it has some. */
  usage(usage: RecordedUsage, replace?: boolean): void;
  result(callId: string, text: string, exitCode?: number): void;
  cut(): void;
}

export const countOf = (value: unknown): number => Math.max(0, Number(value) || 0);

export function createBuilder(): ContextBuilder {
  let messages: RecordedMessage[] = [];
  const contexts = [messages];
  let at = 0;
  let count = 0;
  let latest: { reply: Reply; key: string | undefined } | undefined;
  const stamp = (): { id: string; at: number } => ({ id: `m${count++}`, at });
  return {
    contexts,
    setTime({ timestamp }) {
      at = Math.max(at, Date.parse(isoTime(timestamp) ?? "") / 1000 || 0);
    },
    user(text, typed) {
      if (text) messages.push({ ...stamp(), role: "user", text, typed });
    },
    reply({ text = "", thinking = "", calls = [] }, key) {
      const goesOn = latest && (key ? latest.key === key : messages.at(-1) === latest.reply);
      if (!latest || !goesOn) {
        latest = { key, reply: { ...stamp(), role: "assistant", text: "", thinking: "", calls: [] } };
        messages.push(latest.reply);
      }
      latest.reply.text += text;
      latest.reply.thinking += thinking;
      latest.reply.calls.push(...calls);
    },
    usage(usage, replace = false) {
      if (latest && (replace || !latest.reply.usage)) latest.reply.usage = usage;
    },
    result(callId, text, exitCode) {
      messages.push({ ...stamp(), role: "tool", callId, text, exitCode });
    },
    cut() {
      messages = [];
      contexts.push(messages);
      latest = undefined;
    },
  };
}

/** Adds one line of a host's transcript. */
export type LineReader = (entry: Json, builder: ContextBuilder) => void;
