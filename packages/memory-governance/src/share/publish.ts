import { latestRevisions, type Published, WaymarkError } from "@x/core/internal";
import { isLive, type MemoryRecord, shortId } from "../record/record.ts";
import type { Entry, Store } from "../store/store.ts";
import { digestOfState, fromDocument, type SharedState, sharedFolder, syncOf, toDocument } from "./document.ts";

export const stateOf = (record: MemoryRecord): SharedState => (isLive(record) ? record : undefined);

/** Why a record cannot be shared, if it cannot. */
function obstacle(store: Store, record: MemoryRecord): string | undefined {
  const { id, status, request } = record;
  if (record.scope.level === "global") return "it is global, and so yours and not this project's";
  if (status === "candidate") return "it has not been approved";
  if (!record.shared) return isLive(record) ? undefined : `it is ${status}`;
  // When two clones add one claim, each keeps its own copy. If each then retired the other's, none would be left.
  const lastMark = store
    .entries()
    .get(id)
    ?.events.findLast(({ type }) => type === "marked");
  if (status === "merged" && lastMark?.by === "shared") return "it is another clone's copy of a record of yours";
  const isRival = (other: MemoryRecord): boolean =>
    other.corrects === id && other.status === "candidate" && other.provenance.channel === "shared";
  const isDisputed = request?.channel === "shared" || store.records().some(isRival);
  return isDisputed ? "another clone's change to it waits in the inbox" : undefined;
}

/** Publishes records, or with no ids, what has changed in those already shared. */
export function publish(store: Store, ids: readonly string[] | undefined): Published[] {
  const folder = sharedFolder(store);
  const chosen = ids
    ? ids.map((id) => store.find(id))
    : store.records().filter((record) => record.shared && !obstacle(store, record));
  for (const record of chosen) {
    const reason = obstacle(store, record);
    if (reason) throw new WaymarkError("refused", `${shortId(record.id)} cannot be shared: ${reason}.`);
  }
  // Teammates must also learn that the record which one of these replaced is retired.
  const chosenIds = new Set(chosen.map(({ id }) => id));
  const replaced = store
    .records()
    .filter((record) => record.shared && chosenIds.has(record.successor ?? "") && !obstacle(store, record));
  const { files } = folder.read();
  return [...new Map([...chosen, ...replaced].map((record) => [record.id, record])).values()].flatMap(
    (record): Published[] => {
      const { id } = record;
      const { known, digest: agreed } = syncOf(store.entries().get(id));
      const digest = digestOfState(stateOf(record));
      const [head, ...rivals] = latestRevisions(files.filter((file) => file.id === id && known.has(file.revision)));
      if (head && rivals.length === 0 && digestOfState(fromDocument(head, store.now())) === digest) {
        return [{ id, file: head.name, written: false }];
      }
      // Its files are on another branch, and nothing has changed since.
      if (!ids && !head && agreed === digest) return [];
      const file = folder.write(toDocument(id, stateOf(record), [...known]));
      store.append([{ type: "shared", record: id, by: "person", revisions: [file.revision], digest }]);
      return [{ id, file: file.name, written: true }];
    },
  );
}

/** Deletes a purged record's files, and leaves one with no text that retires it for the team. */
export function withdraw(store: Store, id: string, entry: Entry): string[] {
  if (!entry.record?.shared || !store.options.workspace) return [];
  const folder = sharedFolder(store);
  const removed = folder.remove(id);
  if (removed.length > 0) folder.write(toDocument(id, undefined, [...syncOf(entry).known]));
  return removed;
}
