// Moving knowledge between clones: publishing it for a team, and restoring a backup.
import { type Backup, type Published, type RestoredFile, restoreBackup } from "@x/core";
import type { WiredLibraries } from "../libraries/libraries.ts";

const isDecisionId = (id: string): boolean => /^\s*d/i.test(id);

/** Publishes records and decisions by id. With none, it publishes what has changed in those that are already shared. */
export async function share(libraries: WiredLibraries, ids: readonly string[]): Promise<Published[]> {
  const memory = await libraries.memory();
  const decisions = await libraries.decisions();
  const decisionIds = ids.filter(isDecisionId).map((id) => decisions.get(id).id);
  const recordIds = ids.length > 0 ? ids.filter((id) => !isDecisionId(id)) : undefined;
  return [...memory.share(recordIds), ...decisions.share(decisionIds)];
}

/** Merges a backup into the state. Pruning then erases again whatever had been purged here. */
export async function restore(libraries: WiredLibraries, backup: Backup): Promise<RestoredFile[]> {
  const { stateDir, home } = libraries.workspace;
  return erasingAgain(libraries, restoreBackup(stateDir, backup, { home }));
}

/** Merges a stranded state into this one, as `restore` does a backup. */
export async function adopt(libraries: WiredLibraries, id: string): Promise<RestoredFile[]> {
  const { adoptState } = await import("@x/core/states");
  return erasingAgain(libraries, adoptState(libraries.workspace, id));
}

async function erasingAgain(libraries: WiredLibraries, restored: RestoredFile[]): Promise<RestoredFile[]> {
  const memory = await libraries.memory();
  const decisions = await libraries.decisions();
  memory.prune();
  decisions.prune();
  return restored;
}
