import type { Remark } from "../answer/remarks.ts";
import type { OpenStore } from "../open-store.ts";
import { quietly } from "../quietly.ts";
import type { RunResult } from "../run/request.ts";
import { changedBetween } from "../snapshot/snapshot.ts";
import type { Stored } from "../store/record.ts";
import { type Fix, renderFix } from "./fixes.ts";

/** The fixes that a run bears on, and what to tell its reader of them. */
type Followed = Pick<RunResult, "newFix" | "earlierFix"> & { remark?: Remark };

async function remarkOn(store: OpenStore, fix: Fix): Promise<Remark> {
  let lesson: string | undefined;
  try {
    lesson = await store.lessonFor?.(fix);
  } catch {
    // The observation is worth telling without its lesson.
  }
  return { kind: "earlier-fix", fix, lesson, text: renderFix(fix, store.clock(), lesson) };
}

function recordFix(store: OpenStore, { capture }: Stored, previous: Stored | undefined): Fix | undefined {
  const before = previous?.capture.snapshot;
  if (capture.verdict !== "pass" || !previous?.causes?.length || !before || !capture.snapshot) return undefined;
  const files = changedBetween(capture.root, before, capture.snapshot);
  // With files changing under either run, "no file changed" is not known.
  if (files?.length === 0 && (capture.changedDuring || previous.capture.changedDuring)) return undefined;
  return files && store.fixes.record(previous, capture, files);
}

/** Notes what changed when a command passes after failing, and looks up a failure that was got past before. */
export async function followFixes(store: OpenStore, stored: Stored, previous: Stored | undefined): Promise<Followed> {
  if (!stored.causes) {
    const newFix = quietly(() => recordFix(store, stored, previous));
    return { newFix };
  }
  const fingerprints = stored.causes.map(({ fingerprint }) => fingerprint);
  const earlierFix = quietly(() => store.fixes.find(fingerprints));
  return earlierFix ? { earlierFix, remark: await remarkOn(store, earlierFix) } : {};
}
