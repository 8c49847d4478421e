import { statSync } from "node:fs";
import { join } from "node:path";
import { CAPTURE_FILE, hashOf, writeAtomically } from "@x/core/internal";
import { type Folders, readOwnFile } from "../store/folders.ts";
import { loadRecord, type Stored } from "../store/record.ts";

/** A command's latest run. `shown` holds hashes of the lines that its reader was given, unless that was all of them. */
export interface LastRun {
  stored: Stored;
  shown?: string[];
}

const pointerFile = (dir: string, key: string, reader?: string): string =>
  join(dir, `${reader ? hashOf(`${key}\0${reader}`, 24) : key}.last`);

/** Notes a run as the latest of its command, for everyone or for one reader. */
export function rememberRun({ dir, key, capture }: Stored, reader?: string, shown?: string[]): void {
  writeAtomically(pointerFile(dir, key, reader), JSON.stringify({ id: capture.id, shown }));
}

/** Notes that a reader has lost its context, and with it every run that it saw before `now`. */
export function forgetReader(folders: Folders, reader: string, now: Date): void {
  folders.inWritable((dir) =>
    writeAtomically(pointerFile(dir, "cut", reader), JSON.stringify({ at: now.toISOString() })),
  );
}

function cutAt(dir: string, reader: string): string {
  return (JSON.parse(String(readOwnFile(pointerFile(dir, "cut", reader)) ?? "{}")) as { at?: string }).at ?? "";
}

/** The latest run of the command with this key, if it is still kept. */
export function lastRun(folders: Folders, key: string, reader?: string): LastRun | undefined {
  const runs = folders.readable().flatMap((dir): LastRun[] => {
    const file = pointerFile(dir, key, reader);
    if (!statSync(file, { throwIfNoEntry: false })) return [];
    const { id, shown } = JSON.parse(String(readOwnFile(file) ?? "{}")) as { id?: string; shown?: string[] };
    const stored = id && CAPTURE_FILE.test(`${id}.json`) ? loadRecord(dir, id) : undefined;
    return stored ? [{ stored, shown: Array.isArray(shown) ? shown : undefined }] : [];
  });
  const latest = runs.sort((a, b) => a.stored.capture.startedAt.localeCompare(b.stored.capture.startedAt)).at(-1);
  const ended = latest?.stored.capture.endedAt ?? "";
  return latest && reader && folders.readable().some((dir) => cutAt(dir, reader) >= ended) ? undefined : latest;
}
