import type { Anthropic } from "@anthropic-ai/sdk";
import type { MessageFormat, PlainMessage } from "@x/harness";
import { keptBlocks, readContent, textIn } from "../content.ts";

type Block = Anthropic.Beta.BetaContentBlockParam;

const isThought = ({ type }: Block): boolean => type === "thinking" || type === "redacted_thinking";

function replyOf(text: string, blocks: readonly Block[]): PlainMessage {
  const calls = blocks
    .filter((block) => block.type === "tool_use")
    .map(({ id, name, input }) => ({ id, name, args: input }));
  const thoughts = blocks.filter(isThought);
  const thinking = thoughts.map((block) => ("thinking" in block && block.thinking) || " ").join("");
  const holdsMore = blocks.some((block) => block.type !== "text" && block.type !== "tool_use" && !isThought(block));
  return { role: "assistant", text, thinking, calls, isSigned: thoughts.length > 0, holdsMore };
}

function resultOf({ tool_use_id, content, is_error }: Anthropic.Beta.BetaToolResultBlockParam): PlainMessage {
  return { role: "tool", callId: tool_use_id, ...readContent(content), isError: is_error };
}

export const FORMAT: MessageFormat<Anthropic.Beta.BetaMessageParam> = {
  read({ role, content }): PlainMessage[] {
    if (role !== "user" && role !== "assistant") return [];
    const blocks = Array.isArray(content) ? content : [];
    const text = textIn(content);
    if (role === "assistant") return [replyOf(text, blocks)];
    // A user's image may be in the same message as the results, and would leave with them.
    const hasAttachment = blocks.some(({ type }) => type !== "tool_result" && type !== "text");
    const results = blocks
      .filter((block) => block.type === "tool_result")
      .map((block) => ({ ...resultOf(block), ...(hasAttachment && { holdsMore: true }) }));
    return text || results.length === 0 ? [...results, { role, text, hasAttachment }] : results;
  },
  withResults(message, texts, stubs) {
    if (message.role !== "user" || typeof message.content === "string") return message;
    const content = message.content.map((block): Block => {
      if (block.type !== "tool_result") return block;
      const text = texts.get(block.tool_use_id);
      if (text === undefined) return block;
      const kept = keptBlocks(block.content, stubs.has(block.tool_use_id));
      return { ...block, content: kept.length > 0 ? [{ type: "text", text }, ...kept] : text };
    });
    return { ...message, content };
  },
  userMessage: (content) => ({ role: "user", content }),
  withoutReasoning(message) {
    if (message.role !== "assistant" || typeof message.content === "string") return message;
    const content = message.content.filter((block) => !isThought(block));
    return content.length > 0 ? { ...message, content } : undefined;
  },
};
