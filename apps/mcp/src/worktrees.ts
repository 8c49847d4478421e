import { existsSync, statSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { openWorkspace, WaymarkError, type Workspace } from "@x/core";

/** The arguments of the catalogue's tools that can name a file or a folder. */
const PATH_ARGUMENTS = ["within", "cwd", "target", "anchor", "files"];

/** Whether both belong to one repository, or outside git, are one folder. */
export function sameProject(a: Workspace, b: Workspace): boolean {
  return a.git && b.git ? a.git.commonDir === b.git.commonDir : a.root === b.root;
}

/** The workspace that holds a file or a folder; `undefined` if there is no such thing. */
export function workspaceAt(path: string): Workspace | undefined {
  try {
    return openWorkspace({ cwd: statSync(path).isDirectory() ? path : dirname(path) });
  } catch {
    return undefined;
  }
}

/** The file of `FILE`, `FILE::ITEM` or `FILE:10-40`. */
const fileOf = (target: string): string => target.replace(/(::|:\d).*/s, "");

/**
 * The other worktree of this repository that a call's paths lead into, if they do, with those paths made absolute.
 * A path that leads anywhere else is left for the tool to refuse.
 */
export function followArguments(
  from: Workspace,
  args: Record<string, unknown>,
): { to: Workspace; args: Record<string, unknown> } | undefined {
  if (!from.git) return undefined;
  const reached = new Map<string, Workspace>();
  const place = (value: unknown): unknown => {
    if (typeof value !== "string" || !fileOf(value)) return value;
    const path = resolve(from.cwd, fileOf(value));
    const found = existsSync(path) ? workspaceAt(path) : undefined;
    if (!found || !sameProject(from, found)) return value;
    reached.set(found.root, found);
    return isAbsolute(value) ? value : path + value.slice(fileOf(value).length);
  };
  const placed = { ...args };
  // These take a name or any text as their target.
  const searches = ["search", "symbols", "map"].includes(args.action as string);
  for (const name of PATH_ARGUMENTS) {
    const value = args[name];
    if (value === undefined || (name === "target" && searches)) continue;
    placed[name] = Array.isArray(value) ? value.map(place) : place(value);
  }
  if (reached.size > 1) {
    throw new WaymarkError("usage", `These paths lie in different worktrees: ${[...reached.keys()].join(", ")}.`, {
      hint: "Make one call for each.",
    });
  }
  const [root] = reached.keys();
  return root && root !== from.root ? { to: openWorkspace({ cwd: root }), args: placed } : undefined;
}
