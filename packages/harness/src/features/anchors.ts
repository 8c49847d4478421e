// Anchors tie a claim or a decision to code, which nav checks, or to a command, which the captures check.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Anchor, type AnchorCheck, parseTarget, pathFromRoot, type Workspace } from "@x/core/internal";
import type { WiredLibraries } from "../libraries/libraries.ts";

/** A path as someone in `cwd` would give it, from the root with `/`; `undefined` if it is outside the workspace. */
export function fromRoot({ root, cwd }: Pick<Workspace, "root" | "cwd">, path: string): string | undefined {
  return pathFromRoot(root, resolve(cwd, path));
}

/** A target such as `FILE::ITEM`, with its file named from the root if it exists below `cwd`. */
export function rootTarget(workspace: Workspace, target: string): string {
  const file = parseTarget(target, { lenient: true }).path;
  const rooted = file && existsSync(resolve(workspace.cwd, file)) ? fromRoot(workspace, file) : undefined;
  return rooted ? rooted + target.slice(file.length) : target;
}

/** Checks with the same `round` object share one look at the worktree. */
export async function checkAnchor(libraries: WiredLibraries, anchor: Anchor, round?: object): Promise<AnchorCheck> {
  if (anchor.kind === "command") {
    const captures = await libraries.captures();
    return captures.checkAnchor(anchor, round);
  }
  const navigator = await libraries.nav();
  return navigator.checkAnchor(anchor);
}

/** The anchor as the code is now. A command keeps its anchor, which only another pass can refresh. */
export async function renewAnchor(libraries: WiredLibraries, anchor: Anchor): Promise<Anchor | undefined> {
  if (anchor.kind === "command") return anchor;
  const { freshness, movedTo = anchor.target } = await checkAnchor(libraries, anchor);
  if (freshness === "gone") return undefined;
  const navigator = await libraries.nav();
  return navigator.anchor(movedTo);
}

export async function makeAnchors(libraries: WiredLibraries, targets: readonly string[]): Promise<Anchor[]> {
  const anchors: Anchor[] = [];
  for (const target of targets) {
    const navigator = await libraries.nav();
    anchors.push(await navigator.anchor(rootTarget(libraries.workspace, target)));
  }
  return anchors;
}

/** Anchors for the code that a claim names. A claim is worth keeping without them, so a fault gives none. */
export async function suggestAnchors(libraries: WiredLibraries, claim: string): Promise<Anchor[]> {
  const namesCode = /`|\w[./_]\w|[a-z][A-Z]|\(\)/.test(claim);
  if (!namesCode) return [];
  try {
    const navigator = await libraries.nav();
    return await navigator.suggestAnchors(claim);
  } catch {
    return [];
  }
}
