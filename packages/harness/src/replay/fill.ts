// What fills a context. Each message counts once for every request that carried it.
import type { ToolCall } from "@x/core";
import { tokensOfMessage } from "@x/handoff/internal";
import { type Fill, partOf } from "../features/bill/parts.ts";
import { isRequest, type RecordedContext } from "./sources.ts";

export function addFill(fill: Fill, { messages, standingTokens }: RecordedContext): void {
  let requestsLeft = messages.filter(isRequest).length;
  const calls = new Map<string, ToolCall>();
  fill.standing += standingTokens * requestsLeft;
  for (const message of messages) {
    if (message.role === "assistant") {
      requestsLeft -= Number(isRequest(message));
      for (const call of message.calls ?? []) calls.set(call.id, call);
    }
    const part =
      message.role === "tool" ? partOf(calls.get(message.callId)) : message.role === "user" ? "user" : "model";
    fill[part] += tokensOfMessage(message) * requestsLeft;
  }
}
