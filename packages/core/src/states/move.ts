import { join } from "node:path";
import { type Backup, collectBackup, type RestoredFile, restoreBackup } from "../backup/backup.ts";
import { WaymarkError } from "../errors.ts";
import { writeDurably } from "../files/durable.ts";
import { newId, resolveId } from "../ids.ts";
import { ADOPTED_FILE, idFile, stateDirOf } from "../workspace/ids.ts";
import { placeOf, writePlace } from "../workspace/places.ts";
import { copiedFrom, type Workspace } from "../workspace/workspace.ts";
import { findStranded } from "./survey.ts";

/** The default `adapt`, which may change what one state holds before it is merged into another. */
const asItIs = (backup: Backup): Backup => backup;

function markAdopted(home: string, id: string, by: string): void {
  writeDurably(join(stateDirOf(home, id), ADOPTED_FILE), `${by}\n`);
}

/** Merges a stranded state into the workspace's, as a backup would be. The stranded folder keeps its files. */
export function adoptState(
  workspace: Workspace,
  given: string,
  { dryRun = false, adapt = asItIs } = {},
): RestoredFile[] {
  const ids = findStranded(workspace).map(({ id }) => id);
  const id = resolveId(given, ids, "stranded state", "See `waymark state list`.");
  const backup = adapt(collectBackup(stateDirOf(workspace.home, id)));
  const files = restoreBackup(workspace.stateDir, backup, { dryRun });
  if (!dryRun) markAdopted(workspace.home, id, workspace.id);
  return files;
}

/**
 * Gives a repository a state of its own, which starts as a copy of the one that it shared or was copied from, unless
 * `empty` is set. Open the workspace again afterwards.
 */
export function splitState(workspace: Workspace, { empty = false, adapt = asItIs } = {}): { id: string } {
  const { git, home, root } = workspace;
  if (!git) throw new WaymarkError("usage", "This folder is not in git, so no copy of it shares its state.");
  const original = copiedFrom(workspace);
  // An undecided copy keeps what it has gathered by itself.
  const id = original ? workspace.id : newId("", 20);
  if (original && !empty) {
    const backup = collectBackup(stateDirOf(home, original.id), new Date(), { root: original.root });
    restoreBackup(workspace.stateDir, adapt(backup));
  } else if (!empty) {
    restoreBackup(stateDirOf(home, id), collectBackup(workspace.stateDir));
    writePlace(stateDirOf(home, id), placeOf(workspace.stateDir, root, git));
  }
  writeDurably(idFile(git), `${id}\n`, { isPrivate: false });
  return { id };
}

/** Lets an undecided copy use its original's state, which gains what the copy has gathered. Open the workspace again afterwards. */
export function shareState(workspace: Workspace): { id: string } {
  const { git, home, root } = workspace;
  const original = copiedFrom(workspace);
  if (!original) throw new WaymarkError("usage", "This repository is not a new copy of another.");
  const shared = stateDirOf(home, original.id);
  restoreBackup(shared, collectBackup(workspace.stateDir));
  markAdopted(home, workspace.id, original.id);
  writePlace(shared, placeOf(workspace.stateDir, root, git));
  return { id: original.id };
}
