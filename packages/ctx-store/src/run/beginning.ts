// What is known of a command before it runs.
import { resolve } from "node:path";
import { isInside } from "@x/core/internal";
import type { Capture } from "../capture.ts";
import { type Purpose, purposeOf } from "../command/purpose.ts";
import type { OpenStore } from "../open-store.ts";
import { quietly } from "../quietly.ts";
import { lastRun } from "../rerun/last-run.ts";
import { changedBetween, type Snapshot, takeSnapshot, takeSnapshotAsync, writtenSince } from "../snapshot/snapshot.ts";
import type { Stored } from "../store/record.ts";
import type { Recording } from "./recording.ts";
import type { CommandOptions } from "./request.ts";

export interface Beginning {
  purpose: Purpose;
  /** The last run of the same command, for any reader. */
  previous?: Stored;
  /** Whether the worktree here is what the command works on. */
  seesTree: boolean;
  /** The worktree as a check found it. */
  tree?: Snapshot;
  /** When it began, in milliseconds, if that is known. */
  at?: number;
}

const NAMED_FILES = 20;

/** `ranFor` is for output that a host has already produced: how many seconds ago it began, or `null` if unknown. */
export async function begin(
  store: OpenStore,
  { stored, writer }: Recording,
  options: CommandOptions,
  ranFor?: number | null,
): Promise<Beginning> {
  const { capture, key } = stored;
  const purpose = await purposeOf(options.command, options.check ?? false, capture.cwd);
  const previous = writer && quietly(() => lastRun(store.folders, key))?.stored;
  const folders = purpose.folders?.length ? purpose.folders : ["."];
  const isHere = folders.some((folder) => isInside(capture.root, resolve(capture.cwd, folder)));
  const runsHere = ranFor !== undefined || !store.executor;
  const seesTree = Boolean(writer && store.workspace.git) && isHere && runsHere;
  if (ranFor !== undefined) return { purpose, previous, seesTree, at: ranFor ? Date.now() - ranFor * 1000 : undefined };
  const isFollowed = purpose.check || capture.background || previous?.capture.verdict === "fail";
  const tree = seesTree && isFollowed ? takeSnapshot(capture.root) : undefined;
  return { purpose, previous, seesTree, tree, at: Date.now() + 1 };
}

/** Notes the worktree that a command leaves, and what changed in it while the command ran. */
export async function noteTree(capture: Capture, { purpose, seesTree, tree, at }: Beginning): Promise<void> {
  const named = { paths: purpose.named ?? [], since: at };
  const snapshot = seesTree ? await takeSnapshotAsync(capture.root, named) : undefined;
  capture.snapshot = snapshot;
  if (!snapshot) return;
  // With no look at the start, the files' own times say which were written meanwhile.
  const byTime = (): string[] => (at === undefined ? [] : writtenSince(capture.root, snapshot, at));
  const changed = tree ? changedBetween(capture.root, tree, snapshot) : byTime();
  if (changed?.length !== 0) capture.changedDuring = changed?.slice(0, NAMED_FILES) ?? [];
}
