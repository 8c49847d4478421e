import type { Anchor, AnchorCheck } from "@x/core";
import type { Fix } from "@x/ctx-store";
import type { Accepted } from "@x/decisions";
import type { Observed } from "@x/handoff";
import { openAgent } from "./conversation/agent.ts";
import { checkAnchor, makeAnchors, renewAnchor, suggestAnchors } from "./features/anchors.ts";
import { type Cited, cite } from "./features/memory/evidence.ts";
import { lessonFor, proposeRepeatedFix } from "./features/output/fixes.ts";
import { remind } from "./features/reminders.ts";
import { observe } from "./features/task/handoffs.ts";
import { raiseConflicts } from "./features/trust.ts";
import type { WiredLibraries } from "./libraries/libraries.ts";

/**
 * What one library needs from another, for a program that opens the libraries itself.
 * @deprecated `harness.libraries` are already wired. See also `harness.anchors`, `harness.cite` and `harness.trust`.
 */
export interface Joins {
  resolveAnchor(anchor: Anchor, round?: object): Promise<AnchorCheck>;
  /** The anchor as the code is now; `undefined` if its item is gone. */
  renewAnchor(anchor: Anchor): Promise<Anchor | undefined>;
  /** Anchors to `FILE::ITEM` or `FILE`, as named from `cwd` or from the root. */
  makeAnchors(targets: readonly string[]): Promise<Anchor[]>;
  suggestAnchors(claim: string): Promise<Anchor[]>;
  /** Pins a capture, given as `ID` or `ID:LINES`, as evidence. */
  cite(reference: string): Promise<Cited>;
  /** What memory has to say about an earlier fix. */
  lessonFor(fix: Fix): Promise<string | undefined>;
  /** Proposes a fix that has been seen twice, and gives the notice for the person if it did. */
  proposeShield(fix: Fix): Promise<string | undefined>;
  /** Puts in the inbox each disagreement between a teammate's decision, just accepted, and one made here. */
  raiseConflicts(accepted: Accepted): Promise<void>;
  /** Lines on the decisions and rules tied to these files, less those that `reader` has been told of; or "". */
  tellOnce(reader: string, paths: readonly string[]): Promise<string>;
  /** Changed files, each check's last result, and running jobs, for a handoff. */
  observe(): Promise<Observed>;
}

export function joinsOf(libraries: WiredLibraries): Joins {
  return {
    resolveAnchor: (anchor, round) => checkAnchor(libraries, anchor, round),
    renewAnchor: (anchor) => renewAnchor(libraries, anchor),
    makeAnchors: (targets) => makeAnchors(libraries, targets),
    suggestAnchors: (claim) => suggestAnchors(libraries, claim),
    cite: (reference) => cite(libraries, reference),
    lessonFor: (fix) => lessonFor(libraries, fix),
    proposeShield: (fix) => proposeRepeatedFix(libraries, fix),
    raiseConflicts: (accepted) => raiseConflicts(libraries, accepted),
    tellOnce: (id, paths) => remind(openAgent(libraries, { id, persist: true }, libraries.notify), paths),
    observe: () => observe(libraries),
  };
}
