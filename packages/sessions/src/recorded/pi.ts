import type { ToolCall } from "@x/core";
import { PI } from "@x/core/hosts";
import { type Json, objectOf, stringOf, textOf } from "../read/json.ts";
import { type ContextBuilder, countOf, type LineReader } from "./builder.ts";

function callOf(block: Json): ToolCall {
  const request = { id: stringOf(block.id), name: stringOf(block.name), args: block.arguments };
  return { ...request, ...PI.classify(request) };
}

function addReply(message: Json, id: string, builder: ContextBuilder): void {
  const blocks = Array.isArray(message.content) ? message.content.map(objectOf) : [];
  const thinking = blocks.map((block) => stringOf(block.thinking)).join("");
  const calls = blocks.filter(({ type }) => type === "toolCall").map(callOf);
  builder.reply({ text: textOf(message.content), thinking, calls }, id);
  const { input, cacheRead, cacheWrite, output, cost } = objectOf(message.usage);
  builder.usage({
    ...{
      input: countOf(input),
      cacheRead: countOf(cacheRead),
      cacheWrite: countOf(cacheWrite),
      output: countOf(output),
    },
    dollars: countOf(objectOf(cost).total) || undefined,
  });
}

function addResult(message: Json, builder: ContextBuilder): void {
  const text = textOf(message.content);
  const [status = "", code] =
    (message.isError === true && /\s*Command exited with code (\d+)$/.exec(text.slice(-60))) || [];
  const isShell = PI.classify({ id: "", name: stringOf(message.toolName) }).kind === "shell";
  const exitCode = code ? Number(code) : isShell && !message.isError ? 0 : undefined;
  builder.result(stringOf(message.toolCallId), text.slice(0, text.length - status.length), exitCode);
}

export const readPiLine: LineReader = (entry, builder) => {
  const message = objectOf(entry.message);
  if (entry.type === "compaction") builder.cut();
  if (entry.type !== "message") builder.user(stringOf(entry.summary) || textOf(entry.content), false);
  else if (message.role === "user") builder.user(textOf(message.content), true);
  else if (message.role === "assistant") addReply(message, stringOf(entry.id), builder);
  else if (message.role === "toolResult") addResult(message, builder);
  else if (!message.excludeFromContext) builder.user(stringOf(message.output), false);
};
