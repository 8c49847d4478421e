// A shared record whose file has left the default branch, as after a revert, is put to the person.
import { readGit } from "@x/core/internal";
import { isLive, type MemoryRecord } from "../record/record.ts";
import type { Store } from "../store/store.ts";
import { sharedFolder } from "./document.ts";

const REASON = "its file in .waymark/shared was removed from the default branch";

/** Asks once to retire each such record, and gives them. */
export function followShared(store: Store): MemoryRecord[] {
  const { workspace } = store.options;
  const shared = store.records().filter((record) => record.shared && isLive(record) && !record.request);
  if (!workspace?.git || shared.length === 0 || !store.onDefaultBranch()) return [];
  const present = new Set(
    sharedFolder(store)
      .read()
      .files.map(({ id }) => id),
  );
  const wasAsked = (id: string): boolean =>
    (store.entries().get(id)?.events ?? []).some((event) => event.type === "requested" && event.reason === REASON);
  const missing = shared.filter(({ id }) => !present.has(id) && !wasAsked(id));
  if (missing.length === 0) return [];
  // A file that is only on a branch which has not been merged is missing too, but no commit here removed it.
  const log = ["log", "--diff-filter=D", "--no-renames", "--name-only", "--format=", "--", ".waymark/shared"];
  const removed = readGit(workspace.root, log) ?? "";
  const reverted = missing.filter(({ id }) => removed.includes(`/${id}.`));
  store.append(
    reverted.map(({ id }) => ({ type: "requested", record: id, by: "shared", action: "retire", reason: REASON })),
  );
  return reverted;
}
