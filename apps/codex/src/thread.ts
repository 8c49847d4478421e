import type { Env } from "@x/core";
import { CODEX } from "@x/core/hosts";
import type { ConversationOptions } from "@x/harness";
import { sharedOptions, type Thread } from "@x/host-kit/hooks";
import { requirementFor, requirementsFile } from "./requirements.ts";
import { ruleFiles, ruleFor } from "./rules.ts";

/** A Codex thread as a conversation. */
export function conversationOf(thread: Thread, env: Env): ConversationOptions {
  return {
    ...sharedOptions({ ...CODEX, asksBeforeDestroying: true }, thread, env),
    cutTool: "new_context",
    hostRule: async (words, exact) =>
      (await requirementFor(requirementsFile(env), words, exact)) ??
      ruleFor(ruleFiles(env, thread.folder), words, exact, env),
  };
}
