import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Anchor, type AnchorCheck, pathFromRoot, type Workspace } from "@x/core";
import type { Wiring } from "../libraries.ts";

/** A path as someone in `cwd` would give it, from the root with `/`; `undefined` if it is outside the workspace. */
export function fromRoot({ root, cwd }: Pick<Workspace, "root" | "cwd">, path: string): string | undefined {
  return pathFromRoot(root, resolve(cwd, path));
}

/** A target such as `FILE::ITEM`, with its file named from the root if it exists below `cwd`. */
export function rootTarget(workspace: Workspace, target: string): string {
  const file = /^(.*?)(?:::|:\d|$)/.exec(target)?.[1] ?? "";
  const rooted = file && existsSync(resolve(workspace.cwd, file)) ? fromRoot(workspace, file) : undefined;
  return rooted ? rooted + target.slice(file.length) : target;
}

export async function resolveAnchor(wiring: Wiring, anchor: Anchor, round?: object): Promise<AnchorCheck> {
  if (anchor.kind === "command") return (await wiring.captures()).checkAnchor(anchor, round);
  return (await wiring.nav()).checkAnchor(anchor);
}

/** The anchor as the code is now. A command keeps its anchor, which only another pass can refresh. */
export async function renewAnchor(wiring: Wiring, anchor: Anchor): Promise<Anchor | undefined> {
  if (anchor.kind === "command") return anchor;
  const { freshness, movedTo = anchor.target } = await resolveAnchor(wiring, anchor);
  return freshness === "gone" ? undefined : (await wiring.nav()).anchor(movedTo);
}

export async function makeAnchors(wiring: Wiring, targets: readonly string[]): Promise<Anchor[]> {
  const anchors: Anchor[] = [];
  for (const target of targets) anchors.push(await (await wiring.nav()).anchor(rootTarget(wiring.workspace, target)));
  return anchors;
}

/** Anchors for what a claim names. A claim is worth keeping without them, so a fault gives none. */
export async function suggestAnchors(wiring: Wiring, claim: string): Promise<Anchor[]> {
  return wiring.has("nav") ? (await wiring.nav()).suggestAnchors(claim).catch(() => []) : [];
}
