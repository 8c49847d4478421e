import type { ToolCall } from "@x/core";
import { CLAUDE } from "@x/core/hosts";
import { blocksOf, isTyped } from "../read/formats/claude.ts";
import { type Json, objectOf, stringOf, textOf } from "../read/json.ts";
import { type ContextBuilder, countOf, type LineReader } from "./builder.ts";

function callOf(block: Json): ToolCall {
  const request = { id: stringOf(block.id), name: stringOf(block.name), args: objectOf(block.input) };
  return { ...request, ...CLAUDE.classify(request) };
}

/** A reply is one line for each block, all with the same id, and the last has its whole usage. */
function addReply(message: Json, builder: ContextBuilder): void {
  const blocks = blocksOf(message.content);
  const thinking = blocks.map((block) => stringOf(block.thinking)).join("");
  const calls = blocks.filter(({ type }) => type === "tool_use").map(callOf);
  builder.reply({ text: textOf(blocks), thinking, calls }, stringOf(message.id));
  const usage = objectOf(message.usage);
  const cache = {
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
  };
  builder.usage({ ...cache, input: countOf(usage.input_tokens), output: countOf(usage.output_tokens) }, true);
}

export const readClaudeLine: LineReader = (entry, builder) => {
  const message = objectOf(entry.message);
  if (entry.subtype === "compact_boundary") builder.cut();
  if (entry.type === "assistant" && !entry.isApiErrorMessage) addReply(message, builder);
  if (entry.type !== "user") return;
  const blocks = blocksOf(message.content);
  for (const block of blocks.filter(({ type }) => type === "tool_result")) {
    const text = textOf(block.content);
    const [status = "", code] = /^Exit code (\d+)\n?/.exec(block.is_error ? text : "") ?? [];
    builder.result(
      stringOf(block.tool_use_id),
      text.slice(status.length),
      code ? Number(code) : block.is_error ? undefined : 0,
    );
  }
  const text = textOf(blocks);
  builder.user(text, !entry.isMeta && !text.startsWith("<") && isTyped(entry, text));
};
