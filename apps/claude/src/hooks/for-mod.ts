// The answers to the mod, which has no Node of its own.
import { shellQuote } from "@x/core/internal";
import { textFor } from "@x/host-kit/hooks";
import type { Answers } from "../mod/protocol.ts";
import type { ClaudeCall } from "./event.ts";
import { hold, readHeld } from "./held.ts";
import { digestIn, keepFailure } from "./results.ts";
import { callOf } from "./tool-call.ts";

export async function answerFailure(call: ClaudeCall): Promise<Answers["ModFailure"]> {
  const actions = await keepFailure(call, true);
  return { digest: digestIn(actions), context: textFor(actions, "model"), notice: textFor(actions, "user") };
}

export async function answerWrapped({ event, harness }: ClaudeCall): Promise<Answers["ModWrapped"]> {
  const commands: string[] = [];
  // A conversation that keeps nothing, and whose only use is to be asked about each command in a wrapper.
  const listener = harness.conversation({
    id: "wrapped",
    hostRule: (words) => void commands.push(words.map(shellQuote).join(" ")),
  });
  await listener.beforeTool(callOf(event, event.cwd));
  return { commands };
}

export async function answerIdle(call: ClaudeCall): Promise<Answers["ModIdle"]> {
  const { summary } = readHeld(call);
  if (summary) hold(call, { summary: undefined });
  const { inbox, pages, readOnly } = await call.conversation.status();
  return { summary, status: { inbox, pages, readOnly } };
}
