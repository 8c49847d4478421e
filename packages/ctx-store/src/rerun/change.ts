import { maskSecrets } from "@x/core";
import { isDiagnostic, listNames, tellingLines } from "../digest/kinds.ts";
import type { Line } from "../digest/line.ts";
import type { Recognised } from "../digest/recognisers/index.ts";
import type { Failure } from "../digest/recognisers/recogniser.ts";
import { steadyText } from "./noise.ts";

/** A run's failures against those of the run before. */
export interface Change {
  /** The earlier run's capture. */
  since: string;
  fixed: string[];
  new: string[];
  unchanged: string[];
  /** No longer reported, with nothing to show that they ran. */
  notRun: string[];
  /** Still failing, with another message or value. */
  changed?: string[];
  /** Findings of a compiler or linter, warnings included, that are gone but not known to be fixed. */
  cleared?: string[];
}

/** What a run was recognised to say, and the lines that this refers to. */
export interface Report {
  recognised: Recognised;
  lines: readonly Line[];
}

/** The failures of `some` that `others` has no match for. Two of one name need two matches. */
function unmatched(some: readonly Failure[], others: readonly Failure[]): Failure[] {
  const left = new Map<string, number>();
  for (const { name } of others) left.set(name, (left.get(name) ?? 0) + 1);
  return some.filter(({ name }) => {
    const count = left.get(name) ?? 0;
    left.set(name, count - 1);
    return count <= 0;
  });
}

/** All that a failure says went wrong. A diagnostic says it in its name. */
function valuesOf(failure: Failure, { lines }: Report): string {
  if (isDiagnostic(failure)) return failure.name;
  const details = failure.details.toSorted((a, b) => a - b);
  return [failure.name, ...tellingLines({ ...failure, details }, lines).map(steadyText)].join("\n");
}

/** Sorts failures by what became of them. A failure is fixed only on evidence that it was tried again. */
export function changeBetween(since: string, earlier: Report, later: Report, passed: boolean): Change {
  const before = earlier.recognised;
  const after = later.recognised;
  const added = unmatched(after.failures, before.failures);
  // A test that failed whole and now fails in its cases, or the reverse, has not gone.
  const withFailingCases = new Set(after.failures.map(({ caseOf }) => caseOf));
  const failing = new Set<string | undefined>(after.failures.map(({ name }) => name));
  const gone = unmatched(before.failures, after.failures).filter(
    ({ name, caseOf }) => !withFailingCases.has(name) && !failing.has(caseOf),
  );
  const named = new Set(after.passed);
  const blocked = added.some(({ kind }) => kind === "build");
  const sameCounts =
    before.totals !== undefined &&
    after.totals?.ran === before.totals.ran &&
    after.totals.skipped === before.totals.skipped;
  const countsVouch = named.size === 0 && !blocked && sameCounts;
  const isFixed = (failure: Failure): boolean => {
    // With some tests skipped, equal counts do not say which ones.
    if (failure.kind === "test")
      return named.has(failure.caseOf ?? failure.name) || (countsVouch && after.totals?.skipped === 0);
    // A file that could not load is fixed only if more tests run now; a compiler's error, if the compiler got as far.
    if (before.totals && !isDiagnostic(failure)) return (after.totals?.ran ?? 0) > before.totals.ran && !blocked;
    return passed || (!blocked && after.failures.length > 0);
  };
  const isCleared = (failure: Failure): boolean => isDiagnostic(failure) || (failure.kind === "test" && countsVouch);
  const open = gone.filter((failure) => !isFixed(failure));
  const known = new Set(before.failures.map((failure) => valuesOf(failure, earlier)));
  const staying = unmatched(after.failures, added);
  const isSame = (failure: Failure): boolean => known.has(valuesOf(failure, later));
  const names = (failures: readonly Failure[]): string[] => failures.map(({ name }) => maskSecrets(name));
  return {
    since,
    fixed: names(gone.filter(isFixed)),
    new: names(added),
    unchanged: names(staying.filter(isSame)),
    notRun: names(open.filter((failure) => !isCleared(failure))),
    changed: names(staying.filter((failure) => !isSame(failure))),
    cleared: names([...open.filter(isCleared), ...unmatched(before.warnings, after.warnings)]),
  };
}

/** One line for each kind of change that there is, each within `maxBytes`. `onlyGone` leaves out what still fails. */
export function describeChange(change: Change, maxBytes: number, onlyGone = false): string[] {
  const failing = [
    ["New", change.new],
    ["Failing differently", change.changed ?? []],
    ["Unchanged", change.unchanged],
  ] as const;
  const kinds = [
    ["Fixed", change.fixed] as const,
    ...(onlyGone ? [] : failing),
    ["No longer reported", change.cleared ?? []] as const,
    ["Not seen to run", change.notRun] as const,
  ];
  const present = kinds.filter(([, names]) => names.length > 0);
  const room = Math.max(40, maxBytes / Math.max(1, present.length / 2) - 30);
  return present.map(([label, names]) => `${label} (${names.length}): ${listNames(names, room)}`);
}
