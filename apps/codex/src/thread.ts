import { CODEX } from "@x/core/hosts";
import { type Env, newId } from "@x/core/internal";
import type { ConversationOptions } from "@x/harness";
import { readRolloutReply } from "@x/harness/internal";
import { noteOf, sharedOptions, type Thread } from "@x/host-kit/hooks";
import { requirementFor, requirementsFile } from "./requirements.ts";
import { ruleFiles, ruleFor } from "./rules.ts";

/** A Codex thread as a conversation. */
export function conversationOf(thread: Thread, env: Env): ConversationOptions {
  return {
    ...sharedOptions({ ...CODEX, asksBeforeDestroying: true }, thread, env),
    // Codex has no event at the end of a reply. With no transcript, a stop counts as seen once it has been answered.
    replyOf: (callId) => readRolloutReply(noteOf(CODEX, thread.id, env).read()?.transcript, callId) ?? newId(),
    cutTool: "new_context",
    hostRule: async (words, exact) =>
      (await requirementFor(requirementsFile(env), words, exact)) ??
      ruleFor(ruleFiles(env, thread.folder), words, exact, env),
  };
}
