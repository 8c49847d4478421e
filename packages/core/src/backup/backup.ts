import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { WaymarkError } from "../errors.ts";
import { confine } from "../files/confine.ts";
import { writeDurably } from "../files/durable.ts";
import { readBytesIfPresent } from "../files/read.ts";
import { makePrivateDir } from "../files/write.ts";
import { isUtf16, linesOf, parseLine } from "../log/lines.ts";
import { fileLogStorage } from "../log/storage.ts";
import { filesIn, storeOf } from "../stores/stores.ts";
import { decodeText } from "../text/decode.ts";
import { readPlaces } from "../workspace/places.ts";

/** A repository's lasting state. Paths start at its `stateDir` and use `/`. */
export interface Backup {
  at: string;
  files: Array<{ path: string; content: Buffer }>;
  /** Global memory, if it was asked for. Paths start at `memory` in the home. */
  global?: Array<{ path: string; content: Buffer }>;
  /** Every path that the worktree has had, oldest first. Its own notebook and its handoffs are filed under them. */
  roots?: string[];
}

/** What restoring does to one file. A file that differs and is not a log is `kept` as it is here. */
export interface RestoredFile {
  path: string;
  action: "created" | "merged" | "unchanged" | "kept";
  /** For a log, how many entries it gains. */
  entries?: number;
  /** It belongs to global memory. */
  global?: true;
}

const FORMAT = "waymark-backup";
const VERSION = 1;
// Loaded on use, since every command imports this package and few of them compress anything.
const zlib = (): typeof import("node:zlib") => process.getBuiltinModule("node:zlib");

/** A log's lines by event id, or by their text where they have none. Damaged lines are left out. */
function entriesOf(bytes: Buffer): Map<string, string> {
  const entries = new Map<string, string>();
  for (const { text } of linesOf(bytes)) {
    const event = parseLine(text);
    const key = typeof event?.id === "string" ? event.id : text;
    if (event && !entries.has(key)) entries.set(key, text);
  }
  return entries;
}

function withoutDamagedLines(bytes: Buffer): Buffer {
  const lines = linesOf(bytes);
  const whole = lines.filter(({ text }) => parseLine(text));
  if (whole.length === lines.length || isUtf16(bytes)) return bytes;
  return Buffer.from(whole.map(({ text }) => `${text}\n`).join(""));
}

/** Reads the files in `dir` whose store is backed up. `prefix` is the folder's own path in a state. */
function readLasting(dir: string, prefix = ""): Backup["files"] {
  const paths = filesIn(dir).filter((path) => storeOf(prefix + path, "state").backup);
  return paths.sort().flatMap((path) => {
    const content = readBytesIfPresent(join(dir, path));
    if (!content) return [];
    return [{ path, content: path.endsWith(".jsonl") ? withoutDamagedLines(content) : content }];
  });
}

/** Options of `collectBackup`. */
export interface BackupOptions {
  /** Waymark's home, to take global memory too. */
  home?: string;
  /** The worktree that the backup is of. By default the main one. */
  root?: string;
}

function rootsIn(stateDir: string, root: string | undefined): string[] | undefined {
  const place = readPlaces(stateDir).findLast((one) => (root ? one.root === root : one.kind !== "worktree"));
  return place && [...place.former, place.root];
}

/** Reads all that lasts in `stateDir`, which leaves out captures, caches and damaged lines. */
export function collectBackup(stateDir: string, now: Date = new Date(), { home, root }: BackupOptions = {}): Backup {
  const backup = { at: now.toISOString(), files: readLasting(stateDir), roots: rootsIn(stateDir, root) };
  return home ? { ...backup, global: readLasting(join(home, "memory"), "memory/") } : backup;
}

type StoredFile = { path: string; base64: string };

const encode = (files: Backup["files"]): StoredFile[] =>
  files.map(({ path, content }) => ({ path, base64: content.toString("base64") }));
const decode = (files: StoredFile[]): Backup["files"] =>
  files.map(({ path, base64 }) => ({ path, content: Buffer.from(base64, "base64") }));

/** A backup's bytes, which are gzipped JSON. */
export function encodeBackup({ at, files, global, roots }: Backup): Buffer {
  const stored = { format: FORMAT, v: VERSION, at, roots, files: encode(files), global: global && encode(global) };
  return zlib().gzipSync(JSON.stringify(stored));
}

/** Writes a backup that only its owner can read, and flushes it. Throws `refused` if the file holds anything but a backup. */
export function writeBackup(file: string, backup: Backup): void {
  try {
    if (statSync(file, { throwIfNoEntry: false })?.size) readBackup(file);
  } catch (cause) {
    throw new WaymarkError("refused", `${file} is not a backup, and was left as it is.`, { cause });
  }
  writeDurably(file, encodeBackup(backup));
}

const isPlainPath = (path: unknown): boolean =>
  typeof path === "string" && path.split("/").every((part) => /^[^\\:\0]+$/.test(part) && !/^\.\.?$/.test(part));

/** Reads a backup, also one that a download has unzipped. Throws `not-found`, `corrupt` or `newer-format`. */
export function readBackup(file: string): Backup {
  if (!existsSync(file)) throw new WaymarkError("not-found", `There is no file ${file}.`);
  const damaged = (cause?: unknown): WaymarkError =>
    new WaymarkError("corrupt", `${file} is not a Waymark backup, or is damaged.`, {
      hint: "Make one with `waymark backup`, and copy it whole.",
      cause,
    });
  let stored: { format?: string; v: number; at: string; files: StoredFile[]; global?: StoredFile[]; roots?: unknown };
  try {
    const bytes = readFileSync(file);
    const json = bytes[0] === 0x1f ? zlib().gunzipSync(bytes, { maxOutputLength: 1 << 29 }) : bytes;
    stored = JSON.parse(new TextDecoder().decode(json));
  } catch (cause) {
    throw damaged(cause);
  }
  if (stored?.format !== FORMAT) throw damaged();
  if (stored.v > VERSION) {
    const found = `${file} has backup format ${stored.v}, and this release reads up to ${VERSION}.`;
    throw new WaymarkError("newer-format", found, { hint: "Upgrade Waymark." });
  }
  const sound = (entry: { path: unknown; base64: unknown }): boolean =>
    isPlainPath(entry?.path) && typeof entry.base64 === "string";
  const { files, global } = stored;
  if (![files, global ?? []].every((list) => Array.isArray(list) && list.every(sound))) throw damaged();
  const roots = Array.isArray(stored.roots) ? stored.roots.map(String) : undefined;
  return { at: String(stored.at), roots, files: decode(files), ...(global && { global: decode(global) }) };
}

function restoreFiles(dir: string, files: Backup["files"], options: { dryRun?: boolean }): RestoredFile[] {
  if (!options.dryRun) makePrivateDir(dir);
  // An earlier release backed up the mark of an adopted state, which would hide this one.
  return files
    .filter(({ path }) => storeOf(path, "state").backup)
    .map(({ path, content }): RestoredFile => {
      const file = existsSync(dir) ? confine(dir, path) : join(dir, path);
      if (path.endsWith(".jsonl")) {
        const present = readBytesIfPresent(file);
        const known = entriesOf(present ?? Buffer.alloc(0));
        const missing = [...entriesOf(isUtf16(content) ? Buffer.from(decodeText(content)) : content)]
          .filter(([key]) => !known.has(key))
          .map(([, line]) => line);
        if (missing.length === 0) return { path, action: "unchanged" };
        if (!options.dryRun) fileLogStorage(file).append(`\n${missing.join("\n")}\n`);
        return { path, action: present === undefined ? "created" : "merged", entries: missing.length };
      }
      const present = readBytesIfPresent(file);
      if (present) return { path, action: present.equals(content) ? "unchanged" : "kept" };
      if (!options.dryRun) writeDurably(file, content);
      return { path, action: "created" };
    });
}

/**
 * Adds a backup to `stateDir`. Logs gain the entries that they lack, and nothing is overwritten. Its global memory is
 * restored only if Waymark's `home` is given.
 */
export function restoreBackup(
  stateDir: string,
  { files, global }: Backup,
  options: { dryRun?: boolean; home?: string } = {},
): RestoredFile[] {
  const own = restoreFiles(stateDir, files, options);
  if (!global || !options.home) return own;
  const common = restoreFiles(join(options.home, "memory"), global, options);
  return [...own, ...common.map((file) => ({ ...file, global: true as const }))];
}
