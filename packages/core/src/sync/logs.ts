// The logs that are replicated, and reading each from where the last sync stopped.
import { appendFileSync, closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { makePrivateDir } from "../files/write.ts";
import { erasuresOf, keyOfLine } from "../log/erasures.ts";
import { fileLogStorage } from "../log/storage.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { RemoteLine } from "./remote.ts";

/** How far each file has been sent. A file that expired and was made again has another `file`. */
export type Offsets = Record<string, { file: string; offset: number }>;

type Place = Pick<RemoteLine, "project" | "log">;

const PURGEABLE = ["memory/events.jsonl", "decisions/events.jsonl"];
const FOLDERS = ["notebooks", "handoffs", "memory/notes"];
const LOG_NAME = /^[\w-]+\.jsonl$/;

/** A remote store's word is not trusted with a path: a log that is not one of ours has no file. */
export function fileOf({ home, stateDir }: Workspace, { project, log }: Place): string | undefined {
  if (project === "") return log === PURGEABLE[0] ? join(home, log) : undefined;
  const isOurs =
    PURGEABLE.includes(log) ||
    FOLDERS.some((folder) => log.startsWith(`${folder}/`) && LOG_NAME.test(log.slice(folder.length + 1)));
  return isOurs ? join(stateDir, log) : undefined;
}

function placesOf({ stateDir }: Workspace, project: string): Place[] {
  const inFolders = FOLDERS.flatMap((folder) => {
    const names = existsSync(join(stateDir, folder)) ? readdirSync(join(stateDir, folder)) : [];
    return names.filter((name) => LOG_NAME.test(name)).map((name) => `${folder}/${name}`);
  });
  return [
    { project: "", log: "memory/events.jsonl" },
    ...[...PURGEABLE, ...inFolders].map((log) => ({ project, log })),
  ];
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

/** A line that a killed writer tore would only be a fault on every other machine too. */
function isWhole(line: string): boolean {
  try {
    return Boolean(JSON.parse(line));
  } catch {
    return false;
  }
}

/** What has been written or erased here since `offsets`, which is brought up to date. */
export function changesIn(workspace: Workspace, project: string, offsets: Offsets): RemoteLine[] {
  return placesOf(workspace, project).flatMap((place) => {
    const path = fileOf(workspace, place) as string;
    const list = erasuresOf(path);
    if (place.log.startsWith("memory/") || PURGEABLE.includes(place.log)) {
      makePrivateDir(dirname(path));
      appendFileSync(list, "", { mode: 0o600 });
    }
    const added = newLines(path, offsets).filter(isWhole);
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
  const bytes = storage.read();
  const ranges: Array<[number, number]> = [];
  for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start)) {
    if (end > start && keys.has(keyOfLine(bytes.toString("utf8", start, end)))) ranges.push([start, end]);
  }
  if (ranges.length > 0) storage.blank(ranges);
}

/** Brings lines from elsewhere into one log. */
export function applyLines(path: string, lines: readonly RemoteLine[], offsets: Offsets): void {
  const added = lines.flatMap(({ line }) => line ?? []);
  const text = `\n${added.join("\n")}\n`;
  if (added.length > 0) withoutEcho(path, offsets, Buffer.byteLength(text), () => fileLogStorage(path).append(text));
  const erased = lines.flatMap(({ key, line }) => (line === null ? key : []));
  if (erased.length > 0) erase(path, new Set(erased));
}
