import { setTimeout as sleep } from "node:timers/promises";
import { settingsFor } from "@x/core/claude-settings";
import { CLAUDE } from "@x/core/hosts";
import { type Env, hashOf } from "@x/core/internal";
import type { ConversationOptions } from "@x/harness";
import { readClaudePrompts } from "@x/harness/internal";
import { noteOf, sharedOptions, type Thread } from "@x/host-kit/hooks";
import { ruleFor } from "./rules.ts";

/** Claude Code writes its transcript in batches, a moment behind the conversation. */
const BEHIND_MS = 1500;
const POLL_MS = 25;

/** A session's prompts, with the latest even if it came only now. */
async function promptsOf(session: string, env: Env): Promise<ReturnType<typeof readClaudePrompts>> {
  const { transcript, lastPrompt } = noteOf(CLAUDE, session, env).read() ?? {};
  for (;;) {
    const prompts = readClaudePrompts(transcript);
    const hasLatest = hashOf(prompts.at(-1)?.text.trim() ?? "", 8) === lastPrompt?.hash;
    if (!lastPrompt || hasLatest || Math.abs(Date.now() - lastPrompt.at) > BEHIND_MS) return prompts;
    await sleep(POLL_MS);
  }
}

/** A session of Claude Code, or a subagent in one, as a conversation. */
export function conversationOf(thread: Thread, env: Env): ConversationOptions {
  const prompts = () => promptsOf(thread.session, env);
  return {
    // It asks about nothing that an allow rule or a mode lets through.
    ...sharedOptions({ ...CLAUDE, asksBeforeDestroying: false }, thread, env),
    toolset: "lean",
    userMessages: async () => (await prompts()).flatMap(({ text, typed }) => (typed ? text : [])),
    taskMessages: async () => (await prompts()).map(({ text }) => text),
    hostRule: (words, exact) => ruleFor(settingsFor(env, thread.folder), words, exact),
  };
}
