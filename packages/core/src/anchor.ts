import { parseTarget } from "./target.ts";

/** What a claim or a decision rests on, as it was when the anchor was made. */
export interface Anchor {
  /** `item` is a code item or a document's key; `command` is a command that passed. */
  kind: "item" | "file" | "command";
  /** `FILE::A::b`, a file's path from the root with `/`, or a command line. */
  target: string;
  /** Opaque: only the library that made it can compare it. */
  fingerprint: string;
}

/** Whether the code under a claim is as it was. */
export type Freshness = "fresh" | "changed" | "gone" | "unanchored";

/** An anchor, checked against this worktree. */
export interface AnchorCheck {
  freshness: Exclude<Freshness, "unanchored">;
  /** The item's present target, if it has moved. */
  movedTo?: string;
  /** What was seen, in a few words, such as "passed before the latest edit". */
  note?: string;
}

/**
 * Checks an anchor. Libraries that store anchors take one of these, since they cannot read code themselves. Checks
 * that are given the same `round` object belong to one answer, and may share one look at the worktree.
 */
export type ResolveAnchor = (anchor: Anchor, round?: object) => AnchorCheck | Promise<AnchorCheck>;

/** Whether any of the anchors lies in `file`, given from the root with `/`. */
export function isAnchoredIn(anchors: readonly Anchor[], file: string): boolean {
  const fileOf = ({ kind, target }: Anchor): string =>
    kind === "item" ? parseTarget(target, { lenient: true }).path : target;
  return anchors.some((anchor) => anchor.kind !== "command" && fileOf(anchor) === file);
}
