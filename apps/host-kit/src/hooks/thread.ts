// A host's thread as a conversation. The hooks and the MCP server are separate processes that share it.
import { join } from "node:path";
import { type Env, fileState, resolveHome, type StateStorage } from "@x/core";
import type { HostFacts } from "@x/core/hosts";
import type { ConversationOptions } from "@x/harness";
import { openTranscript } from "@x/harness/internal";

export interface Thread {
  id: string;
  /** The id of the root thread, which subagents share. */
  session: string;
  folder: string;
}

/** What only a hook is told about a thread. There is none while the host runs no hooks. */
export interface ThreadNote {
  v: 1;
  /** Where the host was started. A command's own folder may be anywhere. */
  folder: string;
  /** `null` if the host keeps none. */
  transcript: string | null;
  /** Whether its prompts can come from a person, as far as can be seen. */
  typed: boolean;
  /** A person sits at the host. `false` for a script's run, and absent for a subagent. */
  attended?: boolean;
  /** A hash of its latest prompt, and when that came, in milliseconds. */
  lastPrompt?: { hash: string; at: number };
  /** The host will replace the context when asked. */
  cuts?: boolean;
}

export function noteOf(host: HostFacts, id: string, env: Env): StateStorage<ThreadNote> {
  return fileState(join(resolveHome(env), "conversations"), `${host.id}-thread-${id}`);
}

export function harnessOf({ id, outputCap }: HostFacts): { host: string; hostCap: number } {
  return { host: id, hostCap: outputCap };
}

function typedIn(note: ThreadNote | undefined): string[] {
  if (!note?.transcript || !note.typed) return [];
  return [...openTranscript(note.transcript).turns()].flatMap(({ typed, text }) => (typed ? text : []));
}

/** A script's prompts are the task, though they are nobody's word. */
function askedIn(note: ThreadNote | undefined): string[] {
  if (!note?.transcript || note.attended !== false) return typedIn(note);
  return [...openTranscript(note.transcript).turns()].flatMap(({ role, text }) => (role === "user" ? text : []));
}

/** The options that every such host gives a thread. The note is read when needed, since it changes under a server. */
export function sharedOptions(
  host: HostFacts & { asksBeforeDestroying: boolean },
  { id, session }: Thread,
  env: Env,
): ConversationOptions {
  const note = noteOf(host, id, env);
  return {
    id,
    task: session,
    child: id !== session,
    persist: true,
    // A subagent is given these as its task, and never as its authority.
    userMessages: () => typedIn(noteOf(host, session, env).read()),
    taskMessages: () => askedIn(noteOf(host, session, env).read()),
    capabilities: {
      // Only a host that loads code of ours can be made to ask.
      get showsDialogs(): boolean {
        const known = note.read();
        return Boolean(known?.cuts && known.attended);
      },
      get handoff() {
        const known = note.read();
        if (!known) return "new-conversation";
        return known.cuts ? "turn-end" : "next-compaction";
      },
      get seesUser(): boolean {
        return Boolean(note.read()?.transcript);
      },
      // The host would match the user's rules against the rewritten text.
      rewritesCommands: false,
      asksBeforeDestroying: host.asksBeforeDestroying,
      defersTools: true,
    },
  };
}
