// The answers to the mod, which has no Node of its own.
import { isTurnedOff, shellQuote } from "@x/core/internal";
import { wrappedCommands } from "@x/harness/internal";
import { textFor } from "@x/host-kit/hooks";
import type { Answers } from "../mod/protocol.ts";
import { NO_SLIMMING, planSlimming, rememberedUses } from "../slimming.ts";
import type { ClaudeCall } from "./event.ts";
import { hold, readHeld } from "./held.ts";
import { digestIn, keepFailure } from "./results.ts";
import { callOf } from "./tool-call.ts";

export async function answerFailure(call: ClaudeCall): Promise<Answers["ModFailure"]> {
  const actions = await keepFailure(call, true);
  return { digest: digestIn(actions), context: textFor(actions, "model"), notice: textFor(actions, "user") };
}

export async function answerWrapped({ event }: ClaudeCall): Promise<Answers["ModWrapped"]> {
  const call = callOf(event, event.cwd);
  const commands = call.kind === "shell" ? await wrappedCommands(call.command) : [];
  return { commands: commands.map((words) => words.map(shellQuote).join(" ")) };
}

export async function answerIdle(call: ClaudeCall): Promise<Answers["ModIdle"]> {
  const { summary, toConfirm } = readHeld(call);
  if (summary || toConfirm) hold(call, { summary: undefined, toConfirm: undefined });
  const { inbox, pages, readOnly } = await call.conversation.status();
  const { claude } = await call.harness.libraries.config();
  return { summary, toConfirm, foldsWhenIdle: claude?.foldWhenIdle === true, status: { inbox, pages, readOnly } };
}

export async function answerPrompt(call: ClaudeCall): Promise<Answers["ModPrompt"]> {
  const { env, harness } = call;
  if (isTurnedOff(env)) return NO_SLIMMING;
  const held = readHeld(call).slimming;
  if (held) return held;
  const { claude } = await harness.libraries.config();
  const slimming = claude?.slimPrompt === false ? NO_SLIMMING : planSlimming(rememberedUses(env));
  hold(call, { slimming });
  return slimming;
}
