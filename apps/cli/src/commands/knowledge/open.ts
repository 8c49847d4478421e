import { relative, resolve, sep } from "node:path";
import { describeProblems, isInside, type ResolveAnchor } from "@x/core";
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
  const absolute = resolve(workspace.cwd, path);
  return isInside(workspace.root, absolute) ? relative(workspace.root, absolute).split(sep).join("/") || "." : path;
}

/** No bound on the text once the user has asked for a number of items. */
export function budgetFor(call: Pick<Call, "limit">): { budget?: number } {
  return call.limit(-1) < 0 ? {} : { budget: Number.POSITIVE_INFINITY };
}
