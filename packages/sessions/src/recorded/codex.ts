import type { ToolCall } from "@x/core";
import { CODEX } from "@x/core/hosts";
import { type Json, objectOf, parseLine, stringOf, textOf } from "../read/json.ts";
import { type ContextBuilder, countOf, type LineReader } from "./builder.ts";

const RESULT_HEAD =
  /^(?:(?:Chunk ID|Wall time|Process|Exit code|Original token count|Total output lines)\b.*\n)+Output:\n?/;

function callOf(item: Json): ToolCall {
  const args =
    item.input === undefined ? (parseLine(Buffer.from(stringOf(item.arguments))) ?? {}) : { input: item.input };
  const name = [item.namespace, item.name].map(stringOf).filter(Boolean).join("__");
  const request = { id: stringOf(item.call_id), name, args };
  return { ...request, ...CODEX.classify(request) };
}

function addItem(item: Json, builder: ContextBuilder): void {
  const type = stringOf(item.type);
  const text = textOf(item.content ?? item.output);
  if (type.endsWith("_call_output")) {
    const [head = ""] = RESULT_HEAD.exec(text) ?? [];
    const code = /code:? (\d+)/.exec(head)?.[1];
    builder.result(stringOf(item.call_id), text.slice(head.length), code ? Number(code) : undefined);
  } else if (type === "function_call" || type === "custom_tool_call") builder.reply({ calls: [callOf(item)] });
  else if (type === "reasoning") builder.reply({ thinking: textOf(item.summary) });
  else if (item.role === "assistant") builder.reply({ text });
  // Codex's own prompts and AGENTS.md come in these roles too.
  else if (type === "message") builder.user(text, item.role === "user" && !/^\s*(<\w|# AGENTS\.md)/.test(text));
}

export const readCodexLine: LineReader = ({ type, payload }, builder) => {
  const item = objectOf(payload);
  if (type === "response_item") addItem(item, builder);
  if (type === "compacted") {
    builder.cut();
    builder.user(stringOf(item.message), false);
  }
  const counted =
    type === "token_usage_record" ? item.usage : item.type === "token_count" && objectOf(item.info).last_token_usage;
  if (!counted) return;
  const usage = objectOf(counted);
  const cacheRead = countOf(usage.cached_input_tokens);
  const cacheWrite = countOf(usage.cache_write_input_tokens);
  const input = countOf(countOf(usage.input_tokens) - cacheRead - cacheWrite);
  builder.usage({ input, cacheRead, cacheWrite, output: countOf(usage.output_tokens) });
};
