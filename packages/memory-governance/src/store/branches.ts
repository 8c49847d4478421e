import type { Branches } from "@x/core/internal";
import type { MemoryRecord, Scope } from "../record/record.ts";
import type { Change } from "./events.ts";

function marked(scope: Scope, branches: Branches): Scope {
  const { branchGone: _, ...stored } = scope;
  if (scope.level !== "branch" || !scope.branch || scope.branchMark) return stored;
  return { ...stored, branchMark: branches.mark(scope.branch) };
}

/** A change whose scope, if it is a branch, names that branch in a way that outlasts its name. */
export function markBranch(change: Change, branches: Branches): Change {
  if (change.type === "created") {
    return { ...change, content: { ...change.content, scope: marked(change.content.scope, branches) } };
  }
  if (change.type !== "revised" || !change.changes.scope) return change;
  return { ...change, changes: { ...change.changes, scope: marked(change.changes.scope, branches) } };
}

/** A record with its branch under the name that it has now. */
export function onPresentBranch(record: MemoryRecord, branches: Branches): MemoryRecord {
  const { scope } = record;
  if (scope.level !== "branch" || !scope.branch) return record;
  const branch = branches.follow({ name: scope.branch, mark: scope.branchMark });
  if (branch === scope.branch) return record;
  return { ...record, scope: branch ? { ...scope, branch } : { ...scope, branchGone: true } };
}
