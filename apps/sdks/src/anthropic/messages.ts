import type { Anthropic } from "@anthropic-ai/sdk";
import type { MessageFormat, PlainMessage } from "@x/harness";
import { imagesIn, textIn } from "../content.ts";

export const FORMAT: MessageFormat<Anthropic.Beta.BetaMessageParam> = {
  read({ role, content }): PlainMessage[] {
    const blocks = Array.isArray(content) ? content : [];
    const text = textIn(content);
    if (role === "assistant") {
      const calls = blocks.flatMap((block) =>
        block.type === "tool_use" ? { id: block.id, name: block.name, args: block.input } : [],
      );
      const thinking = blocks.map((block) =>
        block.type === "thinking" ? block.thinking || " " : block.type === "redacted_thinking" ? " " : "",
      );
      return [{ role, text, thinking: thinking.join(""), calls }];
    }
    const results = blocks.flatMap((block): PlainMessage[] =>
      block.type === "tool_result"
        ? [{ role: "tool", callId: block.tool_use_id, text: textIn(block.content), images: imagesIn(block.content) }]
        : [],
    );
    return text && role === "user" ? [...results, { role, text }] : results;
  },
  withResults(message, texts) {
    if (message.role !== "user" || typeof message.content === "string") return message;
    const content = message.content.map((block) => {
      const text = block.type === "tool_result" && texts.get(block.tool_use_id);
      return text ? { ...block, content: text } : block;
    });
    return { ...message, content };
  },
  userMessage: (content) => ({ role: "user", content }),
};
