// A shared record whose latest file has left the default branch, as after a revert, is put to the person.
import { latestRevisions, readGit, type SharedFile } from "@x/core/internal";
import { isLive, type MemoryRecord } from "../record/record.ts";
import type { Change } from "../store/events.ts";
import type { Store } from "../store/store.ts";
import { rivalOf } from "./accept.ts";
import { fromDocument, sharedFolder, syncOf } from "./document.ts";

const REMOVED = "its file in .waymark/shared was removed from the default branch";
const REVERTED = "the latest change to its file in .waymark/shared was reverted on the default branch";

/** A question for the person, which holds if a commit has deleted a file whose name has `file` in it. */
interface Doubt {
  record: MemoryRecord;
  file: string;
  change: Change;
}

function doubtAbout(store: Store, record: MemoryRecord, files: readonly SharedFile[]): Doubt | undefined {
  const { id } = record;
  const entry = store.entries().get(id);
  const [head, ...rivals] = latestRevisions(files.filter((file) => file.id === id));
  if (!head) {
    if (entry?.events.some((event) => event.type === "requested" && event.reason === REMOVED)) return undefined;
    const change: Change = { type: "requested", record: id, by: "shared", action: "retire", reason: REMOVED };
    return { record, file: `/${id}.`, change };
  }
  // A file that is new here waits for trust, and is no business of the inbox.
  const latest = entry?.events.findLast((event) => event.type === "shared")?.revisions.at(-1);
  if (rivals.length > 0 || head.revision === latest || !syncOf(entry).known.has(head.revision)) return undefined;
  const wasAsked = store.records().some(({ corrects, provenance }) => corrects === id && provenance.ref === head.name);
  const earlier = wasAsked ? undefined : fromDocument(head, store.now());
  return earlier && { record, file: `/${id}.${latest}.`, change: rivalOf(id, earlier, head.name, REVERTED) };
}

/** Asks once to retire each such record, or to go back to what its remaining file says, and gives them. */
export function followShared(store: Store): MemoryRecord[] {
  const { workspace } = store.options;
  const shared = store.records().filter((record) => record.shared && isLive(record) && !record.request);
  if (!workspace?.git || shared.length === 0 || !store.onDefaultBranch()) return [];
  const { files } = sharedFolder(store).read();
  const doubts = shared.flatMap((record) => doubtAbout(store, record, files) ?? []);
  if (doubts.length === 0) return [];
  // A file that is only on a branch which has not been merged is missing too, but no commit here removed it.
  const log = ["log", "--diff-filter=D", "--no-renames", "--name-only", "--format=", "--", ".waymark/shared"];
  const removed = readGit(workspace.root, log) ?? "";
  const reverted = doubts.filter(({ file }) => removed.includes(file));
  store.append(reverted.map(({ change }) => change));
  return reverted.map(({ record }) => record);
}
