// The logs that are replicated, and reading each from where the last sync stopped.
import { appendFileSync, closeSync, openSync, readSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { makePrivateDir } from "../files/write.ts";
import { erasuresOf, isReplicated, keyOfLine } from "../log/erasures.ts";
import { linesOf, parseLine } from "../log/lines.ts";
import { fileLogStorage } from "../log/storage.ts";
import { type Base, filesIn, type Store, storeOf, storesIn } from "../stores/stores.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { RemoteLine } from "./remote.ts";

/** How far each file has been sent. A file that expired and was made again has another `file`. */
export type Offsets = Record<string, { file: string; offset: number }>;

type Place = Pick<RemoteLine, "project" | "log">;

const LOG_PATH = /^(?:[\w-]+\/)*[\w-]+\.jsonl$/;

const baseOf = (project: string): Base => (project === "" ? "home" : "state");

/** A remote store's word is not trusted with a path: a log that is not one of ours has no file. */
export function fileOf({ home, stateDir }: Workspace, { project, log }: Place): string | undefined {
  if (!LOG_PATH.test(log) || !storeOf(log, baseOf(project)).sync) return undefined;
  return join(project === "" ? home : stateDir, log);
}

function placesOf(workspace: Workspace, project: string): Place[] {
  const logsOf = ({ path }: Store): string[] =>
    path.includes("*") ? filesIn(workspace.stateDir, dirname(path)) : [path];
  const placesIn = (name: string): Place[] => {
    const stores = storesIn(baseOf(name)).filter(({ sync }) => sync);
    return stores.flatMap(logsOf).map((log) => ({ project: name, log }));
  };
  return [...placesIn(""), ...placesIn(project)].filter((place) => fileOf(workspace, place));
}

/** From now on the log lists what is erased from it, and does not expire. */
function markReplicated(path: string): void {
  if (isReplicated(path)) return;
  makePrivateDir(dirname(path));
  appendFileSync(erasuresOf(path), "", { mode: 0o600 });
}

function sizeOf(path: string): { file: string; size: number } {
  const stats = statSync(path, { throwIfNoEntry: false });
  return { file: `${stats?.ino}:${stats?.birthtimeMs}`, size: stats?.size ?? 0 };
}

/** The whole lines that a file has gained. Its entry in `offsets` moves past them. */
function newLines(path: string, offsets: Offsets): string[] {
  const { file, size } = sizeOf(path);
  const known = offsets[path];
  const from = known?.file === file && known.offset <= size ? known.offset : 0;
  if (from === size) return [];
  const bytes = Buffer.alloc(size - from);
  const fd = openSync(path, "r");
  try {
    readSync(fd, bytes, 0, bytes.length, from);
  } finally {
    closeSync(fd);
  }
  const whole = bytes.lastIndexOf(10) + 1;
  offsets[path] = { file, offset: from + whole };
  return bytes
    .toString("utf8", 0, whole)
    .split("\n")
    .flatMap((line) => line.trim() || []);
}

/** What has been written or erased here since `offsets`, which is brought up to date. */
export function changesIn(workspace: Workspace, project: string, offsets: Offsets): RemoteLine[] {
  return placesOf(workspace, project).flatMap((place) => {
    const path = fileOf(workspace, place) as string;
    const list = erasuresOf(path);
    markReplicated(path);
    // A line that a killed writer tore would only be a fault on every other machine too.
    const added = newLines(path, offsets).filter(parseLine);
    return [
      ...added.map((line) => ({ ...place, key: keyOfLine(line), line })),
      ...newLines(list, offsets).map((key) => ({ ...place, key, line: null })),
    ];
  });
}

/** Does a write of ours, and counts it as sent unless someone else wrote to the file as well. */
function withoutEcho(path: string, offsets: Offsets, bytes: number, write: () => void): void {
  const before = sizeOf(path);
  const wasSent = before.size === 0 || (offsets[path]?.file === before.file && offsets[path]?.offset === before.size);
  write();
  const { file, size } = sizeOf(path);
  if (wasSent && size === before.size + bytes) offsets[path] = { file, offset: size };
}

function erase(path: string, keys: ReadonlySet<string>): void {
  const storage = fileLogStorage(path);
  const lines = linesOf(storage.read()).filter(({ text }) => keys.has(keyOfLine(text)));
  if (lines.length > 0) storage.blank(lines.map(({ start, end }) => [start, end]));
}

/** Brings lines from elsewhere into one log. */
export function applyLines(path: string, lines: readonly RemoteLine[], offsets: Offsets): void {
  markReplicated(path);
  const added = lines.flatMap(({ line }) => line ?? []);
  const text = `\n${added.join("\n")}\n`;
  if (added.length > 0) withoutEcho(path, offsets, Buffer.byteLength(text), () => fileLogStorage(path).append(text));
  const erased = lines.flatMap(({ key, line }) => (line === null ? key : []));
  if (erased.length > 0) erase(path, new Set(erased));
}
