// The models that hosts lend, and which of them may read which conversation.
import { findHost } from "@x/core/hosts";
import { isInside } from "@x/core/internal";
import type { SessionSummary } from "@x/sessions";
import type { WiredLibraries } from "../../libraries/libraries.ts";

/** A model's answer, with the tokens that its host counted. */
export interface Completion {
  text: string;
  usage?: { input: number; output: number };
}

/** A host's model, which reads the conversations that this host had. */
export interface LentModel {
  /** `pi`, `codex`, `claude`, `mcp` or `custom`. */
  host: string;
  complete(prompt: string, options: { signal: AbortSignal }): Promise<string | Completion>;
  /** Tokens that the host adds to each call. */
  overheadTokens?: number;
  /** About how many bytes of conversation go in one call. */
  batchBytes?: number;
  /** The least time between two automatic runs, so that one call covers several conversations. */
  gapMs?: number;
  /** It may read conversations that other hosts had. */
  readsAll?: boolean;
  /** Folders whose transcripts are this host's, whatever their format. */
  ownDirs?: readonly string[];
}

export const nameOfHost = (host: string): string =>
  findHost(host)?.name ?? (host === "mcp" ? "the MCP client" : "this app");

/** The harness's `complete` option, as a lent model. */
export function ownModel({ options }: WiredLibraries): LentModel | undefined {
  const { complete, transcriptDirs: ownDirs } = options;
  return (
    complete && { host: findHost(options.host)?.id ?? (options.host === "mcp" ? "mcp" : "custom"), complete, ownDirs }
  );
}

/** The model that may read a conversation. `chosen` is the host that the person has named for all of them. */
export function modelFor(
  { host, file }: SessionSummary,
  models: readonly LentModel[],
  chosen: string | undefined,
): LentModel | undefined {
  if (chosen) return models.find((model) => model.host === chosen);
  const hadIt = (model: LentModel): boolean =>
    model.host === host || (model.ownDirs ?? []).some((dir) => isInside(dir, file));
  return models.find(hadIt) ?? models.find(({ readsAll }) => readsAll);
}
