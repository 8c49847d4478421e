import type { Scope } from "./record.ts";

export { matchesPath } from "@x/core/glob";

/** Whether a scope holds on `branch`. */
export function holdsOn(scope: Scope, branch: string | undefined): boolean {
  return scope.level !== "branch" || (scope.branch === branch && !scope.branchGone);
}

/** Whether `wide` holds wherever `narrow` does. */
export function covers(wide: Scope, narrow: Scope): boolean {
  const reaches = wide.level === "global" || (narrow.level !== "global" && holdsOn(wide, narrow.branch));
  return reaches && (!wide.paths || (narrow.paths?.every((path) => wide.paths?.includes(path)) ?? false));
}

/** Whether two scopes can hold on one branch. */
export function overlaps(a: Scope, b: Scope): boolean {
  return a.level !== "branch" || holdsOn(b, a.branch);
}

/** A scope in a few words; empty for the whole project. */
export function describeScope({ level, branch, branchGone, paths }: Scope): string {
  const named = `${branchGone ? "deleted " : ""}branch ${branch}`;
  const place = level === "global" ? "all projects" : level === "branch" ? named : "";
  return [place, paths && `in ${paths.join(", ")}`].filter(Boolean).join(", ");
}
