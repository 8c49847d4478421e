import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { WaymarkError } from "../errors.ts";
import { confine } from "../files/confine.ts";
import { readBytesIfPresent, readIfPresent } from "../files/read.ts";
import { makePrivateDir, writeAtomically } from "../files/write.ts";
import { fileLogStorage } from "../log/storage.ts";
import { decodeText } from "../text/decode.ts";

/** A repository's lasting state. Paths start at its `stateDir` and use `/`. */
export interface Backup {
  at: string;
  files: Array<{ path: string; content: Buffer }>;
}

/** What restoring does to one file. A file that differs and is not a log is `kept` as it is here. */
export interface RestoredFile {
  path: string;
  action: "created" | "merged" | "unchanged" | "kept";
  /** For a log, how many entries it gains. */
  entries?: number;
}

const FORMAT = "waymark-backup";
const VERSION = 1;
const PASSING = /^(?:captures|caches?)$|\.(?:tmp|cache)$/;
// Loaded on use, since every command imports this package and few of them compress anything.
const zlib = (): typeof import("node:zlib") => process.getBuiltinModule("node:zlib");

function* lastingFiles(dir: string, prefix = ""): Generator<string> {
  for (const entry of existsSync(dir) ? readdirSync(dir, { withFileTypes: true }) : []) {
    if (PASSING.test(entry.name)) continue;
    if (entry.isDirectory()) yield* lastingFiles(join(dir, entry.name), `${prefix}${entry.name}/`);
    else if (entry.isFile()) yield prefix + entry.name;
  }
}

/** Reads all that lasts in `stateDir`: everything but `captures/`, `cache/`, and names ending in `.cache` or `.tmp`. */
export function collectBackup(stateDir: string, now: Date = new Date()): Backup {
  const files = [...lastingFiles(stateDir)].sort().flatMap((path) => {
    const content = readBytesIfPresent(join(stateDir, path));
    return content ? [{ path, content }] : [];
  });
  return { at: now.toISOString(), files };
}

/** Writes a backup as gzipped JSON that only its owner can read. */
export function writeBackup(file: string, { at, files }: Backup): void {
  const stored = files.map(({ path, content }) => ({ path, base64: content.toString("base64") }));
  writeAtomically(file, zlib().gzipSync(JSON.stringify({ format: FORMAT, v: VERSION, at, files: stored })));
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
  let stored: { format?: string; v: number; at: string; files: Array<{ path: string; base64: string }> };
  try {
    const bytes = readFileSync(file);
    stored = JSON.parse(decodeText(bytes[0] === 0x1f ? zlib().gunzipSync(bytes, { maxOutputLength: 1 << 29 }) : bytes));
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
  if (!Array.isArray(stored.files) || !stored.files.every(sound)) throw damaged();
  const files = stored.files.map(({ path, base64 }) => ({ path, content: Buffer.from(base64, "base64") }));
  return { at: String(stored.at), files };
}

/** A log's lines by event id, or by their text where they have none. */
function entriesOf(text: string): Map<string, string> {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  return new Map(lines.map((line) => [/^\{"v":\d+,"id":"([^"]+)"/.exec(line)?.[1] ?? line, line]));
}

/** Adds a backup to `stateDir`. Logs gain the entries that they lack, and nothing is overwritten. */
export function restoreBackup(stateDir: string, backup: Backup, options: { dryRun?: boolean } = {}): RestoredFile[] {
  if (!options.dryRun) makePrivateDir(stateDir);
  return backup.files.map(({ path, content }): RestoredFile => {
    const file = existsSync(stateDir) ? confine(stateDir, path) : join(stateDir, path);
    if (path.endsWith(".jsonl")) {
      const present = readIfPresent(file);
      const known = entriesOf(present ?? "");
      const missing = [...entriesOf(decodeText(content))].filter(([key]) => !known.has(key)).map(([, line]) => line);
      if (missing.length === 0) return { path, action: "unchanged" };
      if (!options.dryRun) fileLogStorage(file).append(`\n${missing.join("\n")}\n`);
      return { path, action: present === undefined ? "created" : "merged", entries: missing.length };
    }
    const present = readBytesIfPresent(file);
    if (present) return { path, action: present.equals(content) ? "unchanged" : "kept" };
    if (!options.dryRun) writeAtomically(file, content);
    return { path, action: "created" };
  });
}
