import { join } from "node:path";
import type { Anchor, ResolveAnchor, Workspace } from "@x/core";
import type { CaptureStore } from "@x/ctx-store";
import type { Evidence } from "@x/memory-governance";
import { createNavigator } from "@x/nav";

/** What memory and decisions need from the libraries that read code and keep captures. */
export interface Links {
  resolveAnchor: ResolveAnchor;
  renewAnchor(anchor: Anchor): Promise<Anchor | undefined>;
  makeAnchors(targets: readonly string[]): Promise<Anchor[]>;
  suggestAnchors(claim: string): Promise<Anchor[]>;
  /** Evidence from `ID` or `ID:LINES`, and an anchor if that was a check that passed. */
  cite(reference: string): Promise<{ evidence: Evidence; anchor?: Anchor }>;
}

export function openLinks(workspace: Workspace): Links {
  const options = { root: workspace.root, cacheDir: join(workspace.home, "cache"), parse: "in-process" } as const;
  // Stored targets start at the root, and typed ones at the user's folder.
  const stored = createNavigator(options);
  const typed = createNavigator({ ...options, cwd: workspace.cwd });
  let opened: Promise<CaptureStore> | undefined;
  const captures = (): Promise<CaptureStore> => {
    opened ??= import("@x/ctx-store").then(({ createCaptureStore }) => createCaptureStore({ workspace }));
    return opened;
  };
  return {
    resolveAnchor: async (anchor) => (anchor.kind === "command" ? await captures() : stored).checkAnchor(anchor),
    async renewAnchor(anchor) {
      const { freshness, movedTo = anchor.target } = await stored.checkAnchor(anchor);
      return freshness === "gone" ? undefined : stored.anchor(movedTo);
    },
    makeAnchors: (targets) => Promise.all(targets.map((target) => typed.anchor(target))),
    suggestAnchors: (claim) => typed.suggestAnchors(claim),
    async cite(reference) {
      const [id = "", lines] = reference.split(/:(.*)/);
      const store = await captures();
      const { capture, status, excerpt } = await store.cite(id, lines);
      return {
        evidence: {
          kind: "capture",
          ref: capture.id,
          command: capture.command,
          status,
          lines,
          excerpt,
          at: capture.endedAt,
        },
        // Only a check keeps the state of the files that it passed on.
        anchor: capture.verdict === "pass" && capture.check ? await store.anchor(capture.id) : undefined,
      };
    },
  };
}
