import { latestRevisions, type Published, WaymarkError } from "@x/core";
import { isLive, type MemoryRecord, shortId } from "../record/record.ts";
import type { Entry, Store } from "../store/store.ts";
import { digestOfState, fromDocument, type SharedState, sharedFolder, syncOf, toDocument } from "./document.ts";

export const stateOf = (record: MemoryRecord): SharedState => (isLive(record) ? record : undefined);

/** Why a record cannot be shared, if it cannot. */
function obstacle(record: MemoryRecord): string | undefined {
  if (record.scope.level === "global") return "it is global, and so yours and not this project's";
  if (record.status === "candidate") return "it has not been approved";
  return isLive(record) || record.shared ? undefined : `it is ${record.status}`;
}

/** Publishes records, or with no ids, what has changed in those already shared. */
export function publish(store: Store, ids: readonly string[] | undefined): Published[] {
  const folder = sharedFolder(store);
  const chosen = ids
    ? ids.map((id) => store.find(id))
    : store.records().filter((record) => record.shared && !obstacle(record));
  for (const record of chosen) {
    const reason = obstacle(record);
    if (reason) throw new WaymarkError("refused", `${shortId(record.id)} cannot be shared: ${reason}.`);
  }
  // Teammates must also learn that the record which one of these replaced is retired.
  const replaced = store
    .records()
    .filter(({ shared, successor }) => shared && chosen.some(({ id }) => id === successor));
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
