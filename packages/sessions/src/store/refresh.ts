import { join } from "node:path";
import { setImmediate as pause } from "node:timers/promises";
import { describeError, describeProblems, type Workspace } from "@x/core/internal";
import { problemsOf } from "../read/transcript.ts";
import { openCache, StaleCache } from "./cache.ts";
import { openCatalog, type Scope } from "./catalog.ts";
import { findTranscripts, stampOf } from "./discover.ts";
import { type Indexed, indexTranscript, loadIndexed } from "./indexer.ts";
import { INDEX_VERSION } from "./segment-file.ts";

/** How far indexing has come, in bytes of transcript that were new. */
export interface IndexProgress {
  done: number;
  total: number;
}

export interface RefreshOptions extends Scope {
  /** Called as new transcript text is indexed, and never when there is none. */
  onProgress?(progress: IndexProgress): void;
  /** Stops indexing. Transcripts that were finished stay indexed. */
  signal?: AbortSignal;
}

export type Refresh = (
  options: RefreshOptions,
) => Promise<{ transcripts: Indexed[]; problems: string[]; gone: number }>;

/** Gives the function that brings the index up to date. A transcript that has not changed keeps its object. */
export function createRefresh(
  workspace: Workspace,
  dirs: readonly string[],
  memoryBytes: number,
  split: (text: string) => string[],
  redactor?: () => Promise<(text: string) => string>,
): Refresh {
  const cache = openCache(join(workspace.home, "cache", `sessions-${INDEX_VERSION}`), memoryBytes);
  const catalog = openCatalog(cache, workspace);
  const known = new Map<string, Indexed>();

  return async ({ onProgress, signal, ...scope }) => {
    const problems: string[] = [];
    const { selected, gone } = catalog.select(findTranscripts(dirs, problems), scope, problems);
    const stale: Array<{ file: string; stamp: string }> = [];
    const progress = { done: 0, total: 0 };
    for (const info of selected) {
      try {
        const indexed = known.get(info.file) ?? loadIndexed(cache, info);
        if (indexed) known.set(info.file, indexed);
        const { size, stamp } = stampOf(info.file);
        if (indexed?.manifest.stamp === stamp) continue;
        stale.push({ file: info.file, stamp });
        progress.total += Math.max(0, size - (indexed?.manifest.cursor.offset ?? 0));
      } catch (error) {
        known.delete(info.file);
        problems.push(describeError(error));
      }
    }
    const advance = async (bytes: number): Promise<void> => {
      progress.done = Math.min(progress.total, progress.done + bytes);
      onProgress?.({ ...progress });
      // The host's own work goes on during a long first run.
      await pause();
      signal?.throwIfAborted();
    };
    const redact = stale.length > 0 ? await redactor?.() : undefined;
    for (const { file, stamp } of stale) {
      const before = known.get(file);
      known.delete(file);
      try {
        const info = catalog.recheck(file);
        if (info) known.set(file, await indexTranscript({ cache, split, advance, redact }, info, stamp, before));
      } catch (error) {
        if (signal?.aborted || error instanceof StaleCache) throw error;
        problems.push(describeError(error));
      }
    }
    const transcripts = selected.flatMap((info) => known.get(info.file) ?? []);
    const skipped = transcripts.flatMap(({ info, manifest }) => problemsOf(info.file, manifest.cursor));
    if (skipped.length > 0) problems.push(describeProblems(skipped));
    if (cache.fault)
      problems.push(`The index could not be kept on disk, so the next search will be slow too: ${cache.fault}`);
    return {
      transcripts,
      gone,
      problems: problems.length > 6 ? [...problems.slice(0, 5), `${problems.length - 5} more problems.`] : problems,
    };
  };
}
