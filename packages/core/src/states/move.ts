import { join } from "node:path";
import { collectBackup, type RestoredFile, restoreBackup } from "../backup/backup.ts";
import { WaymarkError } from "../errors.ts";
import { writeDurably } from "../files/durable.ts";
import { newId, resolveId } from "../ids.ts";
import { idFile, stateDirOf } from "../workspace/identity.ts";
import { placeOf, writePlace } from "../workspace/places.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { ADOPTED_FILE, findStranded } from "./survey.ts";

/** Merges a stranded state into the workspace's, as a backup would be. The stranded folder keeps its files. */
export function adoptState(workspace: Workspace, given: string, { dryRun = false } = {}): RestoredFile[] {
  const ids = findStranded(workspace).map(({ id }) => id);
  const from = stateDirOf(workspace.home, resolveId(given, ids, "stranded state", "See `waymark state list`."));
  const files = restoreBackup(workspace.stateDir, collectBackup(from), { dryRun });
  if (!dryRun) writeDurably(join(from, ADOPTED_FILE), `${workspace.id}\n`);
  return files;
}

/**
 * Gives a repository a state of its own, which starts as a copy of the present one unless `empty` is set. Open the
 * workspace again afterwards.
 */
export function splitState(workspace: Workspace, { empty = false } = {}): { id: string } {
  const { git, home, root } = workspace;
  if (!git) throw new WaymarkError("usage", "This folder is not in git, so no copy of it shares its state.");
  const id = newId("", 20);
  if (!empty) {
    restoreBackup(stateDirOf(home, id), collectBackup(workspace.stateDir));
    writePlace(stateDirOf(home, id), placeOf(workspace.stateDir, root, git));
  }
  writeDurably(idFile(git), `${id}\n`, { isPrivate: false });
  return { id };
}
