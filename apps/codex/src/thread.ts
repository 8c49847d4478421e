// A Codex thread as a conversation. The hooks and the MCP server are separate processes that share it.
import { join } from "node:path";
import { type Env, fileState, resolveHome, type StateStorage } from "@x/core";
import { type ConversationOptions, openTranscript } from "@x/harness";
import { ruleFiles, ruleFor } from "./rules.ts";

/** Codex shows 10,000 tokens of an output, at four bytes each. */
export const HOST = { host: "codex", hostCap: 40_000 } as const;

/** What only a hook is told about a thread. There is none while the hooks are not trusted. */
export interface ThreadNote {
  v: 1;
  /** Where Codex was started. A command's own folder may be anywhere. */
  folder: string;
  /** `null` under `--ephemeral`. */
  transcript: string | null;
  /** Whether its prompts come from a person, as far as can be seen. */
  typed: boolean;
}

export interface Thread {
  id: string;
  /** The id of the root thread, which subagents share. */
  session: string;
  folder: string;
}

export function noteOf(id: string, env: Env): StateStorage<ThreadNote> {
  return fileState(join(resolveHome(env), "conversations"), `codex-thread-${id}`);
}

function typedIn(note: ThreadNote | undefined): string[] {
  const texts: string[] = [];
  if (!note?.transcript || !note.typed) return texts;
  for (const { typed, text } of openTranscript(note.transcript).turns()) if (typed) texts.push(text);
  return texts;
}

export function conversationOf({ id, session, folder }: Thread, env: Env): ConversationOptions {
  const note = noteOf(id, env);
  return {
    id,
    task: session,
    child: id !== session,
    persist: true,
    canCut: false,
    cutTool: "new_context",
    canRewrite: false,
    reviewDestructive: false,
    get reportsCuts(): boolean {
      return note.read() !== undefined;
    },
    hasTranscript: () => Boolean(note.read()?.transcript),
    userMessages: () => typedIn(note.read()),
    hostRule: (words, exact) => ruleFor(ruleFiles(env, folder), words, exact, env),
  };
}
