// What fills a context. Each message counts once for every request that carried it.
import type { ToolCall } from "@x/core";
import { tokensOfMessage } from "@x/handoff/internal";
import { reviewCommand } from "@x/policy";
import type { RecordedContext } from "./sources.ts";

/** The parts of a context. */
export const PARTS = {
  standing: "The host's prompt and tools",
  files: "Files that were read",
  commands: "Other command output",
  tools: "Other tools' results",
  model: "The model's replies and calls",
  user: "Your messages, and the host's",
} as const;

/** Tokens carried, by part. */
export type Fill = Record<keyof typeof PARTS, number>;

export const emptyFill = (): Fill => ({ standing: 0, files: 0, commands: 0, tools: 0, model: 0, user: 0 });

function partOf(call: ToolCall | undefined): keyof Fill {
  if (call?.kind !== "shell") return call?.kind === "read" ? "files" : "tools";
  const { commands, effect } = reviewCommand(call.command ?? "");
  const printsFile = commands.some(({ reads, program }) => reads.length > 0 && !/grep$|^rg$/.test(program));
  return effect === "read-only" && printsFile ? "files" : "commands";
}

export function addFill(fill: Fill, { messages, standingTokens }: RecordedContext): void {
  let requestsLeft = messages.filter(({ role }) => role === "assistant").length;
  const calls = new Map<string, ToolCall>();
  fill.standing += standingTokens * requestsLeft;
  for (const message of messages) {
    if (message.role === "assistant") {
      requestsLeft -= 1;
      for (const call of message.calls ?? []) calls.set(call.id, call);
    }
    const part =
      message.role === "tool" ? partOf(calls.get(message.callId)) : message.role === "user" ? "user" : "model";
    fill[part] += tokensOfMessage(message) * requestsLeft;
  }
}
