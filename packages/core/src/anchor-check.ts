import type { Anchor, AnchorCheck, Freshness, ResolveAnchor } from "./anchor.ts";
import { describeError } from "./errors.ts";
import { clip } from "./text/bounded.ts";
import { oneLine } from "./text/escape.ts";

/** How all the anchors of one claim or decision stand in this worktree. */
export interface Checked {
  /** That of the worst anchor. An anchor that could not be checked is never called fresh. */
  freshness: Freshness;
  /** A few words for the reader, unless every anchor is fresh. */
  warning?: string;
}

/** Whether a stored value has the shape of an anchor. */
export function isAnchor(value: unknown): value is Anchor {
  const { kind, target, fingerprint } = (value ?? {}) as Partial<Anchor>;
  return (
    ["item", "file", "command"].includes(kind ?? "") && typeof target === "string" && typeof fingerprint === "string"
  );
}

function warningFor({ target }: Anchor, { freshness, note, movedTo }: AnchorCheck): string {
  const what = freshness === "gone" ? "is gone" : "has changed since this was recorded";
  return `${movedTo ?? target}${note ? `: ${freshness}, ${note}` : ` ${what}`}`;
}

/** Checks each anchor. With no `resolve`, or if it fails, the answer is `unanchored` with a warning that says so. */
export async function checkAnchors(
  anchors: readonly Anchor[],
  resolve: ResolveAnchor | undefined,
  round: object = {},
): Promise<Checked> {
  if (anchors.length === 0) return { freshness: "unanchored" };
  if (!resolve) return { freshness: "unanchored", warning: "its anchors were not checked" };
  const found = new Set<Freshness>();
  const warnings: string[] = [];
  for (const anchor of anchors) {
    try {
      const check = await resolve(anchor, round);
      found.add(check.freshness);
      if (check.freshness !== "fresh") warnings.push(warningFor(anchor, check));
    } catch (error) {
      found.add("unanchored");
      warnings.push(`${anchor.target} could not be checked: ${describeError(error)}`);
    }
  }
  const freshness = (["gone", "changed", "unanchored"] as const).find((state) => found.has(state));
  return freshness ? { freshness, warning: clip(oneLine(warnings.join("; ")), 240) } : { freshness: "fresh" };
}
