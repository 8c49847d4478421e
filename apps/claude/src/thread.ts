import type { Env } from "@x/core";
import { settingsFor } from "@x/core/claude-settings";
import { CLAUDE } from "@x/core/hosts";
import type { ConversationOptions } from "@x/harness";
import { readClaudePrompts } from "@x/harness/internal";
import { noteOf, sharedOptions, type Thread } from "@x/host-kit/hooks";
import { ruleFor } from "./rules.ts";

/** A session of Claude Code, or a subagent in one, as a conversation. */
export function conversationOf(thread: Thread, env: Env): ConversationOptions {
  const prompts = () => readClaudePrompts(noteOf(CLAUDE, thread.session, env).read()?.transcript);
  return {
    // It asks about nothing that an allow rule or a mode lets through.
    ...sharedOptions({ ...CLAUDE, asksBeforeDestroying: false }, thread, env),
    toolset: "lean",
    userMessages: () => prompts().flatMap(({ text, typed }) => (typed ? text : [])),
    taskMessages: () => prompts().map(({ text }) => text),
    hostRule: (words, exact) => ruleFor(settingsFor(env, thread.folder), words, exact),
  };
}
