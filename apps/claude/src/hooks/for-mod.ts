// The answers to the mod, which has no Node of its own.
import { join } from "node:path";
import { fileState, isTurnedOff, resolveHome, shellQuote } from "@x/core/internal";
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

/** The plan is stored, since it must not change during a conversation. */
export async function answerPrompt({ env, harness, thread }: ClaudeCall): Promise<Answers["ModPrompt"]> {
  if (isTurnedOff(env)) return NO_SLIMMING;
  const stored = fileState<Answers["ModPrompt"]>(join(resolveHome(env), "conversations"), `claude-prompt-${thread.id}`);
  const known = stored.read();
  if (known) return known;
  const { claude } = await harness.libraries.config();
  const plan = claude?.slimPrompt === false ? NO_SLIMMING : planSlimming(rememberedUses(env));
  try {
    stored.write(plan);
  } catch {
    // The mod keeps it for as long as Claude Code runs.
  }
  return plan;
}
