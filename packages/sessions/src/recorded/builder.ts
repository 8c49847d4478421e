import type { AssistantTurn, HistoryMessage, ToolCall } from "@x/core";
import type { RecordedUsage, TranscriptEvent } from "../read/formats/format.ts";

/** A message as the model was sent it. `at` is in seconds. */
export type RecordedMessage = HistoryMessage & Recorded;

interface Recorded {
  at: number;
  usage?: RecordedUsage;
  /** A reply that was carried over from another context, so no request was made for it here. */
  isCopy?: boolean;
}

type Reply = AssistantTurn & Recorded & { calls: ToolCall[] };

/** Collects a transcript's events into contexts. A compaction ends one and starts the next. */
export interface ContextBuilder {
  readonly contexts: RecordedMessage[][];
  /** Waymark took part in the conversation. */
  hadWaymark: boolean;
  add(event: TranscriptEvent, at: number): void;
}

export function createBuilder(): ContextBuilder {
  let messages: RecordedMessage[] = [];
  const contexts = [messages];
  let count = 0;
  let latest: { reply: Reply; key: string | undefined } | undefined;
  const nextId = (): string => `m${count++}`;

  /** The reply that a part with this key belongs to, which may be a new one. */
  function replyFor(key: string | undefined, at: number): Reply {
    const goesOn = key ? latest?.key === key : messages.at(-1) === latest?.reply;
    if (latest && goesOn) return latest.reply;
    latest = { key, reply: { id: nextId(), at, role: "assistant", text: "", thinking: "", calls: [] } };
    messages.push(latest.reply);
    return latest.reply;
  }

  function add(event: TranscriptEvent, at: number): void {
    switch (event.type) {
      case "user":
        if (event.text) messages.push({ id: nextId(), at, role: "user", text: event.text, typed: event.typed });
        break;
      case "reply": {
        const reply = replyFor(event.key, at);
        if (event.isCopy) reply.isCopy = true;
        reply.text += event.text ?? "";
        reply.thinking += event.thinking ?? "";
        reply.calls.push(...(event.calls ?? []));
        break;
      }
      case "usage":
        if (latest && !event.aside && (event.replaces || !latest.reply.usage)) latest.reply.usage = event.usage;
        break;
      case "result": {
        const { callId, text, exitCode } = event;
        messages.push({ id: nextId(), at, role: "tool", callId, text, exitCode });
        break;
      }
      case "mark":
        builder.hadWaymark = true;
        break;
      case "compaction":
        messages = [];
        contexts.push(messages);
        latest = undefined;
    }
  }

  const builder = { contexts, hadWaymark: false, add };
  return builder;
}
