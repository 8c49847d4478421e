// This repository's past conversations, in the form that memory learns from.
import { setImmediate as pause } from "node:timers/promises";
import { findHost } from "@x/core/hosts";
import { createMasker } from "@x/core/internal";
import type { PastConversation, PastTurn } from "@x/memory-governance";
import type { SessionFilter, SessionSummary } from "@x/sessions";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { ownWords } from "../exit/exit.ts";
import { purgedText } from "../memory/purged.ts";

const LONGEST_STRETCH_MS = 8;

export type Past = PastConversation & { session: SessionSummary };

export interface History {
  /** The most recent first. */
  conversations: Past[];
  /** How many more are from a folder that is gone, and may have been a worktree of this repository. */
  gone: number;
  problems: string[];
}

async function* turnsOf(
  libraries: WiredLibraries,
  { file, host }: SessionSummary,
  roles: ReadonlyArray<"user" | "assistant"> = ["user", "assistant"],
): AsyncGenerator<PastTurn> {
  const { openTranscript } = await import("@x/sessions");
  // A host's transcript keeps a purged claim, and no model may be sent it again.
  const { redact } = await purgedText(libraries);
  const masker = createMasker(ownWords(libraries));
  let isFirst = true;
  let pausedAt = performance.now();
  for (const turn of openTranscript(file).turns(roles)) {
    // A host's own work goes on in this process, so a long transcript is read in short stretches.
    if (performance.now() - pausedAt > LONGEST_STRETCH_MS) {
      await pause();
      pausedAt = performance.now();
    }
    // The user went back from an abandoned turn, and an inherited one is read in the conversation that it came from.
    if (turn.abandoned || turn.inherited) continue;
    // A script puts its own words before the text that it passes on, so a lone sentence is taken for a person's.
    const mayBeScripted = findHost(host)?.hidesScripts === true && isFirst && /\n|[.!?:]\s+\S/.test(turn.text);
    if (turn.role === "user") isFirst = false;
    // The reader has masked all that looks like a secret, which leaves the values in this project's own files.
    yield { ...turn, text: masker.maskValues(redact(turn.text)), mayBeScripted };
  }
}

export async function readHistory(libraries: WiredLibraries, filter: SessionFilter): Promise<History> {
  if (!libraries.has("sessions")) return { conversations: [], gone: 0, problems: [] };
  const sessions = await libraries.sessions();
  const { items, gone = 0, problems } = await sessions.list({ limit: Number.POSITIVE_INFINITY, ...filter });
  const conversations = items
    .filter(({ driver }) => driver === "person")
    .map((session): Past => {
      const { user, assistant, tool } = session.counts;
      return {
        id: session.id,
        size: user + assistant + tool,
        session,
        turns: (roles) => turnsOf(libraries, session, roles),
      };
    });
  return { conversations, gone, problems };
}
