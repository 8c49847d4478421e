import { clip, oneLine } from "@x/core/internal";
import type { Capture } from "../capture.ts";
import { changedBetween, type Snapshot, takeSnapshot } from "./snapshot.ts";

/** Whether a run's result still describes the files. */
export interface Currency {
  freshness: "current" | "out-of-date" | "cannot-tell";
  /** Files that differ from what it ran on. Absent if they cannot be compared. */
  editedSince?: string[];
}

/** Says how each capture's result stands to the worktree, which is looked at once, when first asked. */
export function freshnessJudge(root: string): (capture: Capture) => Currency {
  let now: { snapshot: Snapshot | undefined } | undefined;
  return ({ snapshot, changedDuring }) => {
    if (!snapshot) return { freshness: "cannot-tell" };
    now ??= { snapshot: takeSnapshot(root) };
    const editedSince = now.snapshot && changedBetween(root, snapshot, now.snapshot);
    if (editedSince?.length) return { freshness: "out-of-date", editedSince };
    return editedSince && !changedDuring ? { freshness: "current", editedSince } : { freshness: "cannot-tell" };
  };
}

const someOf = (files: readonly string[]): string =>
  `${files
    .slice(0, 3)
    .map((file) => clip(oneLine(file), 80))
    .join(", ")}${files.length > 3 ? ", …" : ""}`;

export const describeChangedDuring = ({ changedDuring = [] }: Capture): string =>
  `files changed while it ran (${someOf(changedDuring)})`;

/** Why a result is not known to be current; empty if it is. */
export function describeFreshness(capture: Capture, { freshness, editedSince }: Partial<Currency>): string {
  if (editedSince?.length) return `out of date: predates the latest edit (${someOf(editedSince)})`;
  if (freshness !== "cannot-tell") return "";
  const why = capture.changedDuring?.length ? describeChangedDuring(capture) : "the files cannot be compared";
  return `cannot tell if it is current: ${why}`;
}
