import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CAPTURE_FILE, resolveId, WaymarkError } from "@x/core/internal";
import { hintedError } from "../hints.ts";
import type { Folders } from "./folders.ts";
import { measure } from "./reader.ts";
import { ID_LENGTH, loadRecord, type Stored } from "./record.ts";

/** The files of one capture, whether or not its record can be read. */
export interface Entry {
  id: string;
  dir: string;
  files: string[];
  bytes: number;
  /** When its record was last written. */
  changed: number;
}

/** The captures in a folder, newest first. Only regular files that we named are counted. */
export function entriesIn(dir: string): Entry[] {
  const entries = new Map<string, Entry>();
  for (const name of readdirSync(dir)) {
    const id = CAPTURE_FILE.exec(name)?.[1];
    if (!id) continue;
    const stats = lstatSync(join(dir, name), { throwIfNoEntry: false });
    if (!stats?.isFile()) continue;
    const entry = entries.get(id) ?? { id, dir, files: [], bytes: 0, changed: 0 };
    entry.files.push(name);
    entry.bytes += stats.size;
    entry.changed = Math.max(entry.changed, stats.mtimeMs);
    entries.set(id, entry);
  }
  return [...entries.values()].sort((a, b) => b.changed - a.changed);
}

export function allEntries(folders: Folders): Entry[] {
  return folders
    .readable()
    .flatMap(entriesIn)
    .sort((a, b) => b.changed - a.changed);
}

/** Removes the record first, so that a reader finds no capture rather than a broken one. */
export function removeEntry({ dir, files }: Entry): void {
  const recordFirst = files.toSorted((a, b) => Number(b.endsWith(".json")) - Number(a.endsWith(".json")));
  for (const name of recordFirst) rmSync(join(dir, name), { force: true });
}

function resolveCapture(given: string, ids: string[]): string {
  try {
    return resolveId(given, ids, "capture");
  } catch (error) {
    if (!(error instanceof WaymarkError) || error.code !== "not-found") throw error;
    throw hintedError("not-found", `${error.message} It may have been pruned.`, { kind: "output.list" });
  }
}

/** The entry that an id, the start of one, or `last` names. */
export function findEntry(folders: Folders, given: string): Entry {
  const entries = allEntries(folders);
  const ids = entries.map(({ id }) => id);
  const id = given === "last" && ids[0] ? ids[0] : resolveCapture(given, ids);
  return entries.find((entry) => entry.id === id) as Entry;
}

export function findStored(folders: Folders, given: string): Stored {
  if (given.length === ID_LENGTH && CAPTURE_FILE.test(`${given}.json`)) {
    for (const dir of folders.readable()) {
      const stored = loadRecord(dir, given);
      if (stored) return measure(stored);
    }
  }
  const { dir, id } = findEntry(folders, given);
  const stored = loadRecord(dir, id);
  if (stored) return measure(stored);
  throw new WaymarkError("not-found", `Capture ${id} has lost its record.`, { hint: "Run the command again." });
}

/** The records of `entries` that can be read, lazily. `verify` reports the others. */
export function* recordsOf(entries: readonly Entry[]): Generator<Stored> {
  for (const { dir, id } of entries) {
    let stored: Stored | undefined;
    try {
      stored = loadRecord(dir, id);
      if (stored) measure(stored);
    } catch (error) {
      if (!(error instanceof WaymarkError)) throw error;
    }
    if (stored) yield stored;
  }
}
