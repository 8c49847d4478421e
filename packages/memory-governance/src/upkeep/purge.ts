import { refreshProjections } from "../projections/refresh.ts";
import { otherWorktrees } from "../projections/workbook.ts";
import { claimKey } from "../record/content.ts";
import { isLive, type MemoryRecord, shortId } from "../record/record.ts";
import { digestOf } from "../review/survey.ts";
import { withdraw } from "../share/publish.ts";
import type { Change, MemoryEvent } from "../store/events.ts";
import type { Entry, Store } from "../store/store.ts";
import { claimsOf, redactQuotes, scrubFolder, spellingsOf, stateFilesHolding, workbooksHolding } from "./traces.ts";

/** What a purge removed. */
export interface Purge {
  id: string;
  status: "forgotten";
  /** The record, and the candidates and copies of it that went with it. */
  purged: string[];
  /** The files deleted from `.waymark/shared/`. */
  sharedFiles: string[];
  /** Where copies may remain, in words for a person. */
  remaining: string[];
}

const ELSEWHERE = [
  "captures of command output (see `waymark out forget`)",
  "your agents' own transcripts",
  "git history and other clones, if it was shared",
  "backups and exports that you made",
];

/** Blanks every line of a purged record but its tombstone, and damaged lines that `holds` picks. */
export function eraseRemnants(store: Store, holds: (line: string) => boolean = () => false): number {
  const purged = [...store.entries()].filter(([, { events }]) => events.some(({ type }) => type === "purged"));
  const ids = new Set(purged.map(([id]) => id));
  const remnant = (event: MemoryEvent | undefined, line: string): boolean =>
    event
      ? event.type !== "purged" && ids.has(event.record)
      : ids.has(/"record":"(\w+)"/.exec(line)?.[1] ?? "") || holds(line);
  return store.project.log.erase(remnant) + store.global.log.erase(remnant);
}

function tombstone(id: string, { events }: Entry): Change {
  const imports = events.flatMap((event) => ("importKey" in event && event.importKey) || []);
  const keys = new Set([...claimsOf(events).map((claim) => digestOf(claimKey(claim))), ...imports]);
  return { type: "purged", record: id, by: "person", keys: [...keys] };
}

export function purge(store: Store, given: string): Purge {
  const target = store.find(given);
  const { workspace } = store.options;
  const roots = workspace ? [workspace.root, ...otherWorktrees(workspace)] : [];
  // Edits go to the inbox first, so that an edited copy of the claim is purged with it.
  refreshProjections(store, roots);
  const key = claimKey(target.claim);
  const spellings = spellingsOf([target.claim, ...claimsOf(store.entries().get(target.id)?.events ?? [])]);
  const holds = (text: string): boolean => spellings.some((spelling) => text.includes(spelling));
  const goesToo = (record: MemoryRecord): boolean =>
    record.id === target.id ||
    claimKey(record.claim) === key ||
    (!isLive(record) &&
      (holds(record.claim) ||
        record.corrects === target.id ||
        (record.status === "merged" && record.successor === target.id)));

  const entries = [...store.entries()];
  const doomed = entries.filter(([, { record }]) => record && goesToo(record));
  const quoting = store.records().filter((record) => !goesToo(record) && holds(record.claim));
  for (const [, entry] of entries) {
    if (!(entry.record && (goesToo(entry.record) || quoting.includes(entry.record)))) redactQuotes(entry, spellings);
  }
  const sharedFiles = doomed.flatMap(([id, entry]) => withdraw(store, id, entry));
  store.append(doomed.map(([id, entry]) => tombstone(id, entry)));
  eraseRemnants(store, holds);
  store.notes.erase((note) => goesToo(note) || holds(note.claim));
  refreshProjections(store, roots);

  const folders = [store.project, store.global].flatMap((ledger) => ledger.forReading() ?? []);
  const remaining = [
    ...quoting.map(({ id }) => `record ${shortId(id)}, whose own claim holds the same words`),
    ...folders.flatMap((dir) => scrubFolder(dir, holds, quoting.length === 0)),
    ...workbooksHolding(roots, holds),
    ...stateFilesHolding(workspace, holds),
    ...ELSEWHERE,
  ];
  const purged = [...new Set([target.id, ...doomed.map(([id]) => id)])];
  return { id: target.id, status: "forgotten", purged, sharedFiles, remaining };
}
