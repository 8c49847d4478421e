// Moving knowledge between clones: publishing it for a team, and restoring a backup.
import { type Backup, erasedBackup, type Published, type RestoredFile, restoreBackup } from "@x/core/internal";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { purgedText } from "./memory/purged.ts";

const isDecisionId = (id: string): boolean => /^\s*d/i.test(id);

/** Publishes records and decisions by id. With none, it publishes what has changed in those that are already shared. */
export async function share(libraries: WiredLibraries, ids: readonly string[]): Promise<Published[]> {
  const memory = await libraries.memory();
  const decisions = await libraries.decisions();
  const decisionIds = ids.filter(isDecisionId).map((id) => decisions.get(id).id);
  const recordIds = ids.length > 0 ? ids.filter((id) => !isDecisionId(id)) : undefined;
  return [...memory.share(recordIds), ...decisions.share(decisionIds)];
}

/** Gives the function that fits another state to this one: it is filed under this worktree, less what was purged here. */
async function fitting(libraries: WiredLibraries): Promise<(backup: Backup) => Backup> {
  const { refileBackup } = await import("@x/handoff/internal");
  const passages = await purgedText(libraries);
  return (backup) => erasedBackup(refileBackup(backup, libraries.workspace), { ids: [], passages });
}

/** Erases what a merge has brought in although it was purged, forgotten or discarded on either side. */
export async function eraseAfterMerge(libraries: WiredLibraries, paths: readonly string[]): Promise<void> {
  const { eraseDiscardedPages } = await import("@x/handoff/internal");
  eraseDiscardedPages(libraries.workspace.stateDir, paths);
  if (libraries.has("memory")) (await libraries.memory()).prune();
  if (libraries.has("decisions")) (await libraries.decisions()).prune();
}

const pathsOf = (files: readonly RestoredFile[]): string[] => files.map(({ path }) => path);

/** Merges a backup into the state. */
export async function restore(
  libraries: WiredLibraries,
  backup: Backup,
  { dryRun = false } = {},
): Promise<RestoredFile[]> {
  const { stateDir, home } = libraries.workspace;
  const fit = await fitting(libraries);
  const restored = restoreBackup(stateDir, fit(backup), { home, dryRun });
  if (!dryRun) await eraseAfterMerge(libraries, pathsOf(restored));
  return restored;
}

/** Merges a stranded state into this one, as `restore` does a backup. */
export async function adopt(libraries: WiredLibraries, id: string, { dryRun = false } = {}): Promise<RestoredFile[]> {
  const { adoptState } = await import("@x/core/states");
  const restored = adoptState(libraries.workspace, id, { dryRun, adapt: await fitting(libraries) });
  if (!dryRun) await eraseAfterMerge(libraries, pathsOf(restored));
  return restored;
}

/** Gives a copied repository a state of its own. Open the libraries again afterwards. */
export async function split(libraries: WiredLibraries, { empty = false } = {}): Promise<{ id: string }> {
  const { splitState } = await import("@x/core/states");
  return splitState(libraries.workspace, { empty, adapt: await fitting(libraries) });
}
