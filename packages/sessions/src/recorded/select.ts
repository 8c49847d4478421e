import { join } from "node:path";
import type { Workspace } from "@x/core";
import { openCache } from "../store/cache.ts";
import { openCatalog } from "../store/catalog.ts";
import { findTranscripts } from "../store/discover.ts";
import { INDEX_VERSION } from "../store/segment-file.ts";
import type { TranscriptInfo } from "../turn.ts";

/** The transcripts in `dirs`, oldest first, without indexing them. Unless `everywhere`, only this repository's. */
export function selectTranscripts(
  { workspace, dirs, everywhere }: { workspace: Workspace; dirs: readonly string[]; everywhere: boolean },
  problems: string[],
): TranscriptInfo[] {
  const cache = openCache(join(workspace.home, "cache", `sessions-${INDEX_VERSION}`), 0);
  return openCatalog(cache, workspace).select(findTranscripts(dirs, problems), { everywhere }, problems).selected;
}
