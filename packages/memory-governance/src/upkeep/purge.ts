import { isInside, passagesOf } from "@x/core/internal";
import { refreshProjections } from "../projections/refresh.ts";
import { otherWorktrees } from "../projections/workbook.ts";
import { claimKey, isSameClaim } from "../record/content.ts";
import { isLive, type MemoryRecord, shortId } from "../record/record.ts";
import { digestOf } from "../review/survey.ts";
import { withdraw } from "../share/publish.ts";
import type { Change, MemoryEvent } from "../store/events.ts";
import type { Entry, Store } from "../store/store.ts";
import { eraseElsewhere } from "./purged-text.ts";
import { claimsOf, redactQuotes, scrubFolder, sharedFilesHolding, tracesOf, workbooksHolding } from "./traces.ts";

/** What a purge removed. */
export interface Purge {
  id: string;
  status: "forgotten";
  /** The record, and the candidates and copies of it that went with it. */
  purged: string[];
  /** The files deleted from `.waymark/shared/`. */
  sharedFiles: string[];
  /** The files of other stores that lost the text, such as notebooks, conversations, captures and backups. */
  otherFiles: string[];
  /** Where copies may remain, in words for a person. */
  remaining: string[];
}

const ELSEWHERE = [
  "your agents' own transcripts",
  "git history and other clones, if it was shared",
  "backups and exports that you wrote outside the home",
];

const NOT_SEARCHED = "decisions, notebooks and captures, since so short a claim cannot be told from other text";

/** Blanks every line of a purged record but its tombstone, and damaged lines that `holds` picks. */
export function eraseRemnants(store: Store, holds: (line: string) => boolean = () => false): number {
  const purged = [...store.entries()].filter(([, { events }]) => events.some(({ type }) => type === "purged"));
  const ids = new Set(purged.map(([id]) => id));
  const remnant = (event: MemoryEvent | undefined, line: string): boolean =>
    event
      ? event.type !== "purged" && ids.has(event.record)
      : ids.has(/"record":"(\w+)"/.exec(line)?.[1] ?? "") || holds(line);
  const notes = ids.size > 0 ? store.notes.erase(({ id }) => ids.has(id)) : 0;
  return store.project.log.erase(remnant) + store.global.log.erase(remnant) + notes;
}

function tombstone(id: string, { events }: Entry): Change {
  const imports = events.flatMap((event) => ("importKey" in event && event.importKey) || []);
  const keys = new Set([...claimsOf(events).map((claim) => digestOf(claimKey(claim))), ...imports]);
  return {
    type: "purged",
    record: id,
    by: "person",
    keys: [...keys],
    fingerprints: [...passagesOf(claimsOf(events)).fingerprints],
  };
}

/** A note has no history of its own, so this is what keeps a restore from bringing it back. */
export function noteTombstone(id: string, wordings: readonly string[] = []): Change {
  return { type: "purged", record: id, by: "person", keys: [], fingerprints: [...passagesOf(wordings).fingerprints] };
}

/** What a purge would erase. */
export interface PurgePlan {
  record: MemoryRecord;
  /** Its copies among the records, candidates and notes, and the candidates that reword it or were merged into it. */
  others: MemoryRecord[];
  /** Records that stay, and lose their quotation of it. */
  quotedBy: MemoryRecord[];
}

function wordingsOf(store: Store, { id, claim }: MemoryRecord): string[] {
  return [claim, ...claimsOf(store.entries().get(id)?.events ?? [])];
}

export function planPurge(store: Store, given: string): PurgePlan {
  const target = store.find(given);
  const wordings = wordingsOf(store, target);
  const { mentions, quotes } = tracesOf(wordings);
  const isCopy = (record: MemoryRecord): boolean =>
    (isLive(record) ? [target.claim] : wordings).some((claim) => isSameClaim(claim, record.claim));
  const isPart = (record: MemoryRecord): boolean =>
    !isLive(record) &&
    (record.corrects === target.id || (record.status === "merged" && record.successor === target.id));
  const rest = [...store.records(), ...store.notes.read()].filter(({ id }) => id !== target.id);
  const others = rest.filter((record) => isCopy(record) || isPart(record));
  const isQuoting = (record: MemoryRecord): boolean =>
    !others.includes(record) &&
    !mentions(record.claim) &&
    quotes(JSON.stringify(store.entries().get(record.id)?.events ?? []));
  return { record: target, others, quotedBy: rest.filter(isQuoting) };
}

export function purge(store: Store, given: string): Purge {
  const { workspace } = store.options;
  const roots = workspace ? [workspace.root, ...otherWorktrees(workspace)] : [];
  store.find(given);
  // Edits go to the inbox first, so that an edited copy of the claim is purged with it.
  refreshProjections(store, roots);
  const { record: target, others, quotedBy } = planPurge(store, given);
  const wordings = wordingsOf(store, target);
  const traces = tracesOf(wordings);
  const ids = new Set([target.id, ...others.map(({ id }) => id)]);

  const entries = [...store.entries()];
  const doomed = entries.filter(([id]) => ids.has(id));
  for (const [, entry] of entries) if (entry.record && quotedBy.includes(entry.record)) redactQuotes(entry, traces);
  const sharedFiles = doomed.flatMap(([id, entry]) => withdraw(store, id, entry));
  const notes = [target, ...others].filter(({ status }) => status === "unreviewed");
  store.append([
    ...doomed.map(([id, entry]) => tombstone(id, entry)),
    ...notes.map(({ id, claim }) => noteTombstone(id, [claim])),
  ]);
  eraseRemnants(store, traces.quotes);
  // A note that has expired is in no plan, and its file may still be there.
  store.notes.erase((note) => ids.has(note.id) || wordings.some((claim) => isSameClaim(claim, note.claim)));
  refreshProjections(store, roots);

  const ledger = doomed.some(([, entry]) => entry.ledger === store.global) ? store.global : store.project;
  const passages = passagesOf([...wordings, ...others.map(({ claim }) => claim)]);
  const elsewhere = eraseElsewhere(store, ledger, [...ids], passages);

  const staying = [...store.records(), ...store.notes.read()].filter(({ claim }) => traces.mentions(claim));
  const folders = [store.project, store.global].flatMap((ledger) => ledger.forReading() ?? []);
  const remaining = [
    ...staying.map(
      ({ id, status }) =>
        `${status === "unreviewed" ? "note" : "record"} ${shortId(id)}, whose own claim holds the same words`,
    ),
    ...folders.flatMap((dir) => scrubFolder(dir, traces.quotes, !staying.some(isLive))),
    ...sharedFilesHolding(roots, passages.holds),
    ...workbooksHolding(roots, traces.mentions),
    // Memory's own folders have just been scrubbed.
    ...elsewhere.remaining.filter((file) => !file.endsWith(".jsonl") || !folders.some((dir) => isInside(dir, file))),
    ...(passages.fingerprints.length === 0 ? [NOT_SEARCHED] : []),
    ...ELSEWHERE,
  ];
  return { id: target.id, status: "forgotten", purged: [...ids], sharedFiles, otherFiles: elsewhere.files, remaining };
}
