import { type Anchor, type AnchorCheck, clip, hashOf, plural, WaymarkError } from "@x/core/internal";
import { type Capture, describeStatus } from "../capture.ts";
import type { OpenStore } from "../open-store.ts";
import { changedBetween, type Snapshot, takeSnapshot } from "../snapshot/snapshot.ts";
import { allEntries, recordsOf } from "../store/catalogue.ts";
import type { Stored } from "../store/record.ts";
import { renderListing } from "./listing.ts";
import { show } from "./show.ts";
import { answerStored } from "./stored-answer.ts";

/** What a record keeps of a capture, so that it can be checked after the capture is gone. */
export interface Citation {
  capture: Capture;
  status: string;
  /** The lines asked for, or else those that matter most. */
  excerpt: string;
  /** Of the failure's causes, as in `Fix`. */
  fingerprints: string[];
}

const EXCERPT_BYTES = 1200;

export async function cite(store: OpenStore, stored: Stored, range?: string): Promise<Citation> {
  const { capture } = stored;
  // A citation is remembered, so its excerpt is masked as output is, even if it is source.
  const source = { ...stored, reading: false };
  const text = range
    ? renderListing(show(source, { range, budget: EXCERPT_BYTES }, store.wordHint))
    : await answerStored({ ...store, wordHint: () => "" }, source, { budget: EXCERPT_BYTES }).then(({ form, text }) =>
        form === "digest" ? text.slice(text.indexOf("\n") + 1) : text,
      );
  const fingerprints = stored.causes?.map(({ fingerprint }) => fingerprint) ?? [];
  return { capture, fingerprints, status: describeStatus(capture), excerpt: clip(text.trim(), EXCERPT_BYTES) };
}

/** An anchor travels to other worktrees, where the times of ignored files mean nothing. */
function portable(snapshot: Snapshot | undefined): Snapshot | undefined {
  return snapshot && { ...snapshot, settings: undefined, named: undefined };
}

/** An anchor to a command that passed, with the tree that it passed on. */
export function anchorTo({ capture }: Stored): Anchor {
  if (capture.verdict !== "pass") {
    throw new WaymarkError(
      "invalid",
      `Capture ${capture.id} did not pass (${describeStatus(capture)}), so nothing can rest on it.`,
    );
  }
  const { endedAt } = capture;
  const snapshot = capture.changedDuring ? undefined : portable(capture.snapshot);
  const small = snapshot && Object.keys(snapshot.dirty).length <= 20;
  const tree = small ? snapshot : snapshot && hashOf(JSON.stringify(snapshot), 16);
  return { kind: "command", target: capture.command, fingerprint: JSON.stringify({ at: endedAt, tree }) };
}

/** Checks command anchors against this worktree. No command is run: `fresh` means that its last pass still describes the tree. */
export function anchorChecker(store: OpenStore): (anchor: Anchor, round?: object) => AnchorCheck {
  const { root } = store.workspace;
  const looks = new WeakMap<object, { now: Snapshot | undefined; runs: Capture[] }>();
  return ({ target, fingerprint }, round = {}) => {
    let seen = looks.get(round);
    if (!seen) {
      const runs = [...recordsOf(allEntries(store.folders).slice(0, 200))].map(({ capture }) => capture);
      seen = { now: takeSnapshot(root), runs };
      looks.set(round, seen);
    }
    let pinned: { at?: string; tree?: Snapshot | string } = {};
    try {
      pinned = JSON.parse(fingerprint) ?? {};
    } catch {
      // Then only a later run can vouch for it.
    }
    const isLater = (run: Capture): boolean =>
      run.root === root && run.command === target && (run.endedAt ?? "") >= (pinned.at ?? "");
    const later = seen.runs.find((run) => isLater(run) && (run.verdict === "pass" || run.verdict === "fail"));
    if (later?.verdict === "fail") return { freshness: "changed", note: `its last run failed (capture ${later.id})` };
    const tree = (later?.changedDuring ? undefined : later?.snapshot) ?? pinned.tree;
    if (!tree || !seen.now)
      return { freshness: "changed", note: "cannot tell: it passed once, on files that cannot be compared with these" };
    const same = typeof tree === "string" && tree === hashOf(JSON.stringify(portable(seen.now)), 16);
    const edited = same
      ? []
      : typeof tree === "object" && tree.dirty
        ? changedBetween(root, tree, seen.now)
        : undefined;
    if (edited?.length === 0) return { freshness: "fresh" };
    return {
      freshness: "changed",
      note: `out of date: that pass predates the latest edit${edited ? ` (${plural(edited.length, "file")})` : ""}`,
    };
  };
}
