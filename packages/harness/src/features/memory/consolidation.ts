import type { Consolidation, PastConversation } from "@x/memory-governance";
import type { IndexProgress } from "@x/sessions";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { forPerson, ifCommand } from "../for-person.ts";

/** Options of `harness.consolidate`. */
export interface ConsolidateOptions {
  /** Gives the plan and writes nothing. The model is still called. */
  dryRun?: boolean;
  signal?: AbortSignal;
  /** Called while transcripts that are new are indexed. */
  onProgress?(progress: IndexProgress): void;
}

/** What a consolidation did, with bounded text for a person. */
export type Consolidated = Consolidation & { text: string };

async function pastConversations(
  libraries: WiredLibraries,
  { signal, onProgress }: ConsolidateOptions,
): Promise<{ conversations: PastConversation[]; problems: string[] }> {
  if (!libraries.has("sessions")) return { conversations: [], problems: [] };
  const { openTranscript } = await import("@x/sessions");
  const { items, problems } = await (await libraries.sessions()).list({
    limit: Number.POSITIVE_INFINITY,
    signal,
    onProgress,
  });
  const conversations = items
    .filter(({ driver }) => driver === "person")
    .map(
      ({ id, file, counts }): PastConversation => ({
        id,
        size: counts.user + counts.assistant + counts.tool,
        *turns() {
          // The user went back from the one, and the other is read in the conversation that it came from.
          for (const turn of openTranscript(file).turns()) if (!turn.abandoned && !turn.inherited) yield turn;
        },
      }),
    );
  return { conversations, problems };
}

/** Consolidates this repository's conversations into memory, with the harness's model if it has one. */
export async function consolidate(libraries: WiredLibraries, options: ConsolidateOptions = {}): Promise<Consolidated> {
  const memory = await libraries.memory();
  const { conversations, problems } = await pastConversations(libraries, options);
  const { dryRun, signal } = options;
  const result = await memory.consolidate({ conversations, dryRun, signal, complete: libraries.options.complete });
  result.problems.push(...problems);
  const { renderConsolidation } = await import("@x/memory-governance");
  return {
    ...result,
    text: renderConsolidation(result, {
      budget: 4096,
      more: ifCommand(libraries, "see `waymark memory inbox`", "see the memory inbox"),
      ...forPerson(libraries),
    }),
  };
}
