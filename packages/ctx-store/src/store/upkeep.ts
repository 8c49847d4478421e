import { describeError, WaymarkError } from "@x/core";
import type { Setting } from "../setting.ts";
import { allEntries, findEntry, recordsOf, removeEntry } from "./catalogue.ts";
import { type Limits, type Pruned, prune } from "./quota.ts";
import { readPieces } from "./reader.ts";
import { corrupt, loadRecord } from "./record.ts";

/** How many captures were read back, and what is wrong with those that could not be. */
export interface Verified {
  checked: number;
  problems: Array<{ id: string; problem: string }>;
}

export function verify({ folders }: Setting, id?: string): Verified {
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

export function forget({ folders, fixes }: Setting, id: string): string {
  const entry = findEntry(folders, id);
  const [stored] = recordsOf([entry]);
  if (stored?.capture.state === "running") {
    throw new WaymarkError("refused", `Capture ${entry.id} is still running.`, {
      hint: `End it first: waymark out cancel ${entry.id}`,
    });
  }
  fixes.forget(entry.id);
  removeEntry(entry);
  return entry.id;
}

export function pruneAll(setting: Setting, limits: Partial<Limits> = {}): Pruned {
  const { quotaBytes = setting.quotaBytes, retentionDays = setting.retentionDays } = limits;
  const total: Pruned = { removed: 0, freedBytes: 0, kept: 0, keptBytes: 0 };
  for (const dir of setting.folders.readable()) {
    const pruned = prune(dir, { quotaBytes, retentionDays }, setting.clock(), { standing: setting });
    for (const key of Object.keys(total) as Array<keyof Pruned>) total[key] += pruned[key];
  }
  return total;
}
