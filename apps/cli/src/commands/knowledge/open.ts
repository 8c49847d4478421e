import { resolve } from "node:path";
import { describeProblems, pathFromRoot, type ResolveAnchor } from "@x/core";
import type { Call } from "../../framework/command.ts";
import { joinsOf } from "../joins.ts";

export function lazyResolver(call: Pick<Call, "workspace">): ResolveAnchor {
  return async (anchor, round) => (await joinsOf(call)).resolveAnchor(anchor, round);
}

/** A store, after naming on stderr any of its lines that were skipped. */
export function reported<T extends { problems(): Parameters<typeof describeProblems>[0] }>(
  call: Pick<Call, "warn">,
  store: T,
): T {
  call.warn(describeProblems(store.problems()));
  return store;
}

/** A path as the user typed it, from the root with `/`. One outside the workspace stays as it is. */
export function fromRoot({ workspace }: Pick<Call, "workspace">, path: string): string {
  return pathFromRoot(workspace.root, resolve(workspace.cwd, path)) ?? path;
}
