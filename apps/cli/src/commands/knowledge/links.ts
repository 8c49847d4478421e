import { join } from "node:path";
import { type Anchor, type ResolveAnchor, WaymarkError, type Workspace } from "@x/core";
import type { Evidence } from "@x/memory-governance";
import { createNavigator } from "@x/nav";

/** What memory and decisions need from the libraries that read code and keep captures. */
export interface Links {
  resolveAnchor: ResolveAnchor;
  renewAnchor(anchor: Anchor): Promise<Anchor | undefined>;
  makeAnchors(targets: readonly string[]): Promise<Anchor[]>;
  suggestAnchors(claim: string): Promise<Anchor[]>;
  /** Evidence from `ID` or `ID:LINES`, and an anchor if that command passed. */
  cite(reference: string): Promise<{ evidence: Evidence; anchor?: Anchor }>;
}

export function openLinks(workspace: Workspace): Links {
  const options = { root: workspace.root, cacheDir: join(workspace.home, "cache"), parse: "in-process" } as const;
  // Stored targets start at the root, and typed ones at the user's folder.
  const stored = createNavigator(options);
  const typed = createNavigator({ ...options, cwd: workspace.cwd });
  return {
    resolveAnchor: (anchor) => stored.checkAnchor(anchor),
    async renewAnchor(anchor) {
      const { freshness, movedTo = anchor.target } = await stored.checkAnchor(anchor);
      return freshness === "gone" ? undefined : stored.anchor(movedTo);
    },
    makeAnchors: (targets) => Promise.all(targets.map((target) => typed.anchor(target))),
    suggestAnchors: (claim) => typed.suggestAnchors(claim),
    cite() {
      throw new WaymarkError("unavailable", "This build keeps no captures.");
    },
  };
}
