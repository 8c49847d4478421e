import { listNames } from "../digest/failure.ts";
import type { Recognised } from "../digest/recognisers/index.ts";
import type { Failure } from "../digest/recognisers/recogniser.ts";

/** A run's failures against those of the run before. */
export interface Change {
  /** The earlier run's capture. */
  since: string;
  fixed: string[];
  new: string[];
  unchanged: string[];
  /** No longer reported, with nothing to show that they ran. */
  notRun: string[];
}

/** The failures of `some` that `others` has no match for. Two of one name need two matches. */
export function unmatched(some: readonly Failure[], others: readonly Failure[]): Failure[] {
  const left = new Map<string, number>();
  for (const { name } of others) left.set(name, (left.get(name) ?? 0) + 1);
  return some.filter(({ name }) => {
    const count = left.get(name) ?? 0;
    left.set(name, count - 1);
    return count <= 0;
  });
}

/** Sorts failures into fixed, new and unchanged. A failure is fixed only on evidence that it was tried again. */
export function changeBetween(since: string, before: Recognised, after: Recognised, passed: boolean): Change {
  const added = unmatched(after.failures, before.failures);
  const gone = unmatched(before.failures, after.failures);
  const named = new Set(after.passed);
  const blocked = added.some(({ kind }) => kind === "build");
  const sameTests =
    before.totals && after.totals?.ran === before.totals.ran && after.totals.skipped === before.totals.skipped;
  const isFixed = ({ name, kind }: Failure): boolean => {
    if (kind === "test") return named.has(name) || (named.size === 0 && !blocked && sameTests === true);
    // A file that could not load is mended only if more tests run now; a compiler's error, if the compiler got as far.
    if (before.totals) return (after.totals?.ran ?? 0) > before.totals.ran && !blocked;
    return passed || (!blocked && after.failures.length > 0);
  };
  const names = (failures: readonly Failure[]): string[] => failures.map(({ name }) => name);
  return {
    since,
    fixed: names(gone.filter(isFixed)),
    new: names(added),
    unchanged: names(unmatched(after.failures, added)),
    notRun: names(gone.filter((failure) => !isFixed(failure))),
  };
}

/** One line for each kind of change that there is, each within `maxBytes`. */
export function describeChange(change: Change, maxBytes: number): string[] {
  const kinds = [
    ["Fixed", change.fixed],
    ["New", change.new],
    ["Unchanged", change.unchanged],
    ["Not seen to run", change.notRun],
  ] as const;
  const present = kinds.filter(([, names]) => names.length > 0);
  const room = Math.max(40, maxBytes / Math.max(1, present.length / 2) - 30);
  return present.map(([label, names]) => `${label} (${names.length}): ${listNames(names, room)}`);
}
