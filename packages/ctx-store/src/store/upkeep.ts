import { lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describeError, isInside } from "@x/core/internal";
import { hintedError } from "../hints.ts";
import type { OpenStore } from "../open-store.ts";
import { allEntries, findEntry, recordsOf, removeEntry } from "./catalogue.ts";
import { type Limits, type Pruned, prune } from "./quota.ts";
import { readPieces } from "./reader.ts";
import { corrupt, loadRecord, type Stored } from "./record.ts";

/** How many captures were read back, and what is wrong with those that could not be. */
export interface Verified {
  checked: number;
  problems: Array<{ id: string; problem: string }>;
}

export function verify({ folders }: OpenStore, id?: string): Verified {
  const entries = id ? [findEntry(folders, id)] : allEntries(folders);
  const problems = entries.flatMap((entry) => {
    try {
      const stored = loadRecord(entry.dir, entry.id);
      if (!stored) throw corrupt(entry.id, "its record is missing");
      for (const _ of readPieces(stored));
      return [];
    } catch (error) {
      return [{ id: entry.id, problem: describeError(error) }];
    }
  });
  return { checked: entries.length, problems };
}

function removeHostFile({ hostFile, dir }: Stored, root: string): void {
  // A sandboxed command can write a record in the worktree, and must not name a file for us to delete.
  if (!hostFile || isInside(join(root, ".waymark", "local"), dir)) return;
  if (lstatSync(hostFile, { throwIfNoEntry: false })?.isFile()) rmSync(hostFile, { force: true });
}

export function forget({ folders, fixes, workspace }: OpenStore, id: string): string {
  const entry = findEntry(folders, id);
  const [stored] = recordsOf([entry]);
  if (stored?.capture.state === "running") {
    throw hintedError("refused", `Capture ${entry.id} is still running.`, { kind: "output.cancel", id: entry.id });
  }
  if (stored) removeHostFile(stored, workspace.root);
  fixes.forget(entry.id);
  removeEntry(entry);
  return entry.id;
}

export function pruneAll(store: OpenStore, limits: Partial<Limits> = {}): Pruned {
  const { quotaBytes = store.quotaBytes, retentionDays = store.retentionDays } = limits;
  const total: Pruned = { removed: 0, freedBytes: 0, kept: 0, keptBytes: 0 };
  for (const dir of store.folders.readable()) {
    const pruned = prune(dir, { quotaBytes, retentionDays }, store.clock(), { standing: store });
    for (const key of Object.keys(total) as Array<keyof Pruned>) total[key] += pruned[key];
  }
  return total;
}
