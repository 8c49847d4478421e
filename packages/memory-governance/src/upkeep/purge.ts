import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileLogStorage, oneLine, openEventLog, readIfPresent } from "@x/core";
import { openManagedFile } from "../projections/managed-file.ts";
import { escapeMarkdown } from "../projections/pages.ts";
import { projectionFiles, refreshProjections } from "../projections/refresh.ts";
import { otherWorktrees, WORKBOOK } from "../projections/workbook.ts";
import { claimKey } from "../record/content.ts";
import { isLive, type MemoryRecord, shortId } from "../record/record.ts";
import { digestOf } from "../review/survey.ts";
import { withdraw } from "../share/publish.ts";
import type { Change, MemoryEvent } from "../store/events.ts";
import type { Entry, Store } from "../store/store.ts";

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
// Shorter text turns up by chance, so it is removed only where it is a whole claim.
const MIN_SEARCHED = 8;
const FREE_TEXT = new Set(["claim", "excerpt", "reason", "ref", "command", "exceptions"]);

function claimsOf(events: readonly MemoryEvent[]): string[] {
  return events.flatMap((event) =>
    event.type === "created" ? event.content.claim : (event.type === "revised" && event.changes.claim) || [],
  );
}

/** The forms that claims take in our files. */
function spellingsOf(claims: readonly string[]): string[] {
  const bare = claims.map((claim) => claim.replace(/[.!。]$/, "")).filter((claim) => claim.length >= MIN_SEARCHED);
  return [
    ...new Set(bare.flatMap((text) => [text, oneLine(text), escapeMarkdown(text), JSON.stringify(text).slice(1, -1)])),
  ];
}

function redacted(value: unknown, spellings: readonly string[], name = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => redacted(item, spellings, name));
  if (typeof value === "string" && FREE_TEXT.has(name))
    return spellings.reduce((text, spelling) => text.replaceAll(spelling, "[purged]"), value);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redacted(item, spellings, key)]));
}

/** Replaces events that quote the text with copies that do not. A copy keeps its id, and so its place in the history. */
function redactQuotes({ ledger, events }: Entry, spellings: readonly string[]): void {
  const stored = JSON.stringify(events);
  if (!spellings.some((spelling) => stored.includes(spelling))) return;
  const copies = events
    .map((event) => ({ before: JSON.stringify(event), copy: redacted(event, spellings) as MemoryEvent }))
    .filter(({ before, copy }) => before !== JSON.stringify(copy));
  if (copies.length === 0) return;
  ledger.log.append(...copies.map(({ copy }) => copy));
  const originals = new Set(copies.map(({ before }) => before));
  ledger.log.erase((event) => originals.has(JSON.stringify(event)));
}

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

/** Removes the lines that hold the text from the folder's other logs, and from projections that a refresh left alone. */
function scrubFolder(dir: string, holds: (line: string) => boolean, scrubsPages: boolean): string[] {
  const names = existsSync(dir) ? (readdirSync(dir, { recursive: true }) as string[]) : [];
  for (const name of names.filter((name) => name.endsWith(".jsonl") && !/(?:^|[\\/])events\.jsonl$/.test(name))) {
    const storage = fileLogStorage(join(dir, name));
    openEventLog({ storage, format: name, version: Number.POSITIVE_INFINITY }).erase((_, line) => holds(line));
  }
  const drafts = names.filter((name) => /\.md\.\w+\.tmp$/.test(name));
  return (scrubsPages ? [...projectionFiles(dir), ...drafts] : []).flatMap((name) => {
    try {
      const file = openManagedFile(join(dir, name), 0o600);
      const kept = file.text.split("\n").filter((line) => !holds(line));
      file.save(drafts.includes(name) && holds(file.text) ? "" : kept.join("\n"));
      return [];
    } catch {
      return [`${join(dir, name)}, which could not be read or written`];
    }
  });
}

function tombstone(id: string, { events }: Entry): Change {
  const imports = events.flatMap((event) => ("importKey" in event && event.importKey) || []);
  const keys = new Set([...claimsOf(events).map((claim) => digestOf(claimKey(claim))), ...imports]);
  return { type: "purged", record: id, by: "person", keys: [...keys] };
}

function workbooksHolding(roots: readonly string[], holds: (text: string) => boolean): string[] {
  const holding = (path: string): boolean => {
    try {
      return holds(readIfPresent(path) ?? "");
    } catch {
      return true;
    }
  };
  return roots.map((root) => join(root, WORKBOOK)).filter(holding);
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
    ...ELSEWHERE,
  ];
  const purged = [...new Set([target.id, ...doomed.map(([id]) => id)])];
  return { id: target.id, status: "forgotten", purged, sharedFiles, remaining };
}
