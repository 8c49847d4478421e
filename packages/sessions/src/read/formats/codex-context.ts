// The lines of a rollout that hold what the model was sent, and what that cost.

import { CODEX } from "@x/core/hosts";
import { asArguments, type ToolCall } from "@x/core/internal";
import { countOf, type Json, numberOf, objectOf, stringOf, textOf } from "../json.ts";
import type { ReaderState, RecordedUsage, ResultEvent, TranscriptEvent } from "./format.ts";
import { marksIn } from "./marks.ts";

/** What Codex puts before a command's output, and before a script's. */
const HEAD = /^(?:(?:Chunk ID|Wall time|Process|Exit code|Original token count|Total output lines)\b.*\n)+Output:\n?/;
const SCRIPT_HEAD = /^Script .*\n(?:Wall time.*\n)?Output:\n*/;

export function callOf(id: string, name: string, args: unknown): ToolCall {
  return { id, name, args, ...CODEX.classify({ id, name, args }) };
}

function readCall(item: Json): ToolCall {
  const id = stringOf(item.call_id);
  if (item.type === "local_shell_call") return callOf(id, "shell", item.action);
  const name = [item.namespace, item.name].map(stringOf).filter(Boolean).join("__");
  const args = item.input === undefined ? (asArguments(item.arguments) ?? {}) : { input: item.input };
  return callOf(id, name, args);
}

function readResult(item: Json): ResultEvent {
  const whole = textOf(item.output);
  const [head = ""] = HEAD.exec(whole) ?? [];
  const text = whole.slice(head.length);
  const code = /code:? (\d+)/.exec(head)?.[1];
  // The earliest form is JSON.
  const { output, metadata } = (whole.startsWith("{") && asArguments(whole)) || {};
  return {
    type: "result",
    callId: stringOf(item.call_id),
    text,
    output: typeof output === "string" ? output : text.replace(SCRIPT_HEAD, ""),
    exitCode: code ? Number(code) : numberOf(objectOf(metadata).exit_code),
  };
}

/**
 * Under `history_mode: "legacy"`, and in earlier releases, these lines are the only record of a command. Where the
 * rollout `hasItems`, and for messages always, the conversation is read from its events.
 */
export function readResponseItem(item: Json, hasItems: boolean | undefined): TranscriptEvent[] {
  const type = stringOf(item.type);
  const id = stringOf(item.call_id);
  const only = hasItems ? "context" : undefined;
  if (type.endsWith("_call_output")) return [{ ...readResult(item), id, only }];
  if (type.endsWith("_call") && id) return [{ type: "reply", calls: [readCall(item)], only }];
  if (type === "reasoning") return [{ type: "reply", thinking: textOf(item.summary), only: "context" }];
  const text = textOf(item.content);
  if (item.role === "assistant") return [{ type: "reply", text, only: "context" }];
  // Codex's own prompts and AGENTS.md come in the user's role too.
  const typed = item.role === "user" && !/^\s*(<\w|# AGENTS\.md)/.test(text);
  return type === "message" ? [...marksIn(text), { type: "user", text, typed, only: "context" }] : [];
}

/**
 * A request's usage, in either of the two forms that Codex writes. Both carry the thread's running total, which tells
 * one request from the next. Codex's count of input includes what was cached.
 */
export function readUsage(record: Json, state: ReaderState): RecordedUsage | undefined {
  const found = record.usage ?? record.last_token_usage;
  if (!found) return undefined;
  const counted = objectOf(found);
  const total = objectOf(record.thread_token_usage ?? record.total_token_usage);
  const { turn } = state;
  const soFar = total.input_tokens ? `${total.input_tokens} ${total.output_tokens}` : undefined;
  // News of rate limits repeats the last count, even once the next turn has begun.
  if (soFar && soFar === state.total) return undefined;
  state.total = soFar;
  const cacheRead = countOf(counted.cached_input_tokens);
  const cacheWrite = countOf(counted.cache_write_input_tokens);
  return {
    input: countOf(countOf(counted.input_tokens) - cacheRead - cacheWrite),
    cacheRead,
    cacheWrite,
    output: countOf(counted.output_tokens),
    model: stringOf(record.model) || turn?.model || undefined,
    key: soFar && `${turn?.id} ${soFar}`,
  };
}
