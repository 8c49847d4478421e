import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { hashOf, readGit, readGitAsync } from "@x/core/internal";
import { quietly } from "../quietly.ts";
import { type Named, namedInputs } from "./named.ts";
import { unseenSettings } from "./settings.ts";

/** A working tree: its commit, and the git hash of each file that differs from it (`deleted` if it is gone). */
export interface Snapshot {
  head: string;
  dirty: Record<string, string>;
  /** There were too many dirty files to list. */
  partial?: boolean;
  /** A hash of the names, sizes and times of those that are not listed. */
  rest?: string;
  /** The size and time of each ignored file that looks like settings. Absent if they were not looked at. */
  settings?: Record<string, string>;
  /** The same for the ignored files that the command named. */
  named?: Record<string, string>;
}

const MAX_FILES = 2000;
const MAX_HASHED_BYTES = 4 << 20;
const MAX_HASHED_IN_ALL = 64 << 20;
/** How many fields come before the path in each kind of `git status --porcelain=v2` entry. */
const FIELDS: Record<string, number> = { "1": 8, u: 10, "?": 1 };
// What running a check leaves behind, in a repository that does not ignore it, is no edit.
const BY_PRODUCT = /(?:^|\/)(?:__pycache__|\.pytest_cache|\.mypy_cache|node_modules)\//;
// Sharing a record is no edit either, whether it is untracked, staged or committed.
const OUR_OWN = /(?:^|\/)\.waymark\//;

/** Dirty paths, and among them the repositories that lie inside this one. */
interface Status {
  head: string;
  entries: Array<{ path: string; isRepository: boolean; hasMoved: boolean }>;
  ignored: string[];
}

const STATUS = [
  ...["status", "--porcelain=v2", "--ignored=matching", "-z", "--branch"],
  ...["--no-ahead-behind", "--no-renames", "-uall", "--ignore-submodules=none"],
];

const readStatus = (root: string): Status | undefined => parseStatus(readGit(root, STATUS));

function parseStatus(output: string | undefined): Status | undefined {
  const rows = output?.split("\0");
  if (!rows) return undefined;
  const entries = rows.flatMap((row) => {
    const skip = FIELDS[row.charAt(0)];
    const isUntracked = row.startsWith("?");
    if (!skip || (isUntracked && BY_PRODUCT.test(row.slice(2)))) return [];
    const fields = row.split(" ");
    const path = fields.slice(skip).join(" ");
    if (OUR_OWN.test(path)) return [];
    const isRepository = isUntracked ? path.endsWith("/") : fields[2]?.startsWith("S") === true;
    const hasMoved = isUntracked || !fields[1]?.startsWith(".") || fields[2]?.charAt(1) === "C";
    return [{ path: path.replace(/\/$/, ""), isRepository, hasMoved }];
  });
  const head = rows.find((row) => row.startsWith("# branch.oid "))?.slice(13) ?? "";
  const ignored = rows.filter((row) => row.startsWith("! ")).map((row) => row.slice(2));
  return { head, entries, ignored };
}

/** Every dirty path, those inside submodules too. A submodule at another commit comes with that commit. */
function dirtyPaths(root: string, { entries }: Status): Array<{ path: string; commit?: string }> | undefined {
  const paths: Array<{ path: string; commit?: string }> = [];
  for (const { path, isRepository, hasMoved } of entries) {
    if (!isRepository || !existsSync(join(root, path, ".git"))) {
      paths.push({ path });
      continue;
    }
    const status = readStatus(join(root, path));
    const inside = status && dirtyPaths(join(root, path), status);
    if (!inside) return undefined;
    if (hasMoved) paths.push({ path, commit: status.head });
    for (const each of inside) paths.push({ ...each, path: `${path}/${each.path}` });
  }
  return paths;
}

function stampOf(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats ? `stat:${stats.size}:${stats.mtimeMs}` : "deleted";
}

/** Settings are often a link to a file that several worktrees share. */
function stampOfTarget(path: string): string {
  return quietly(() => stampOf(realpathSync(path))) ?? "deleted";
}

function stampsOf(root: string, paths: readonly string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, stampOfTarget(join(root, path))]));
}

/** Takes a snapshot of the worktree at `root`; `undefined` outside git, or if git refuses to read it. */
export function takeSnapshot(root: string): Snapshot | undefined {
  return snapshotOf(root, readStatus(root));
}

/** `takeSnapshot` at the end of a command, for a caller that has other work to do while git looks. */
export async function takeSnapshotAsync(root: string, named: Named): Promise<Snapshot | undefined> {
  const status = parseStatus(await readGitAsync(root, STATUS));
  const snapshot = snapshotOf(root, status);
  const inputs = namedInputs(root, status?.ignored ?? [], named);
  return snapshot && inputs.length > 0 ? { ...snapshot, named: stampsOf(root, inputs) } : snapshot;
}

function snapshotOf(root: string, status: Status | undefined): Snapshot | undefined {
  const paths = status && dirtyPaths(root, status);
  if (!paths) return undefined;
  const { head } = status;
  let hashed = 0;
  const hashOfFile = (path: string): string => {
    try {
      const stats = lstatSync(path);
      const readable = stats.isFile() && stats.size <= MAX_HASHED_BYTES && hashed <= MAX_HASHED_IN_ALL;
      if (!readable && !stats.isSymbolicLink()) return stampOf(path);
      const content = readable ? readFileSync(path) : Buffer.from(readlinkSync(path));
      hashed += content.length;
      return createHash(head.length === 64 ? "sha256" : "sha1")
        .update(`blob ${content.length}\0`)
        .update(content)
        .digest("hex");
    } catch {
      return "deleted";
    }
  };
  const listed = paths.slice(0, MAX_FILES).map(({ path, commit }) => [path, commit ?? hashOfFile(join(root, path))]);
  const dirty = Object.fromEntries(listed);
  const settings = stampsOf(root, unseenSettings(root, status.ignored));
  if (paths.length <= MAX_FILES) return { head, dirty, settings };
  const stamps = paths
    .slice(MAX_FILES)
    .map(({ path, commit }) => `${path}\0${commit ?? quietly(() => stampOf(join(root, path)))}`);
  return { head, dirty, partial: true, rest: hashOf(stamps.join("\0"), 16), settings };
}

/** The dirty files of a snapshot that were last written after a moment. */
export function writtenSince(root: string, { dirty, settings }: Snapshot, since: number): string[] {
  return Object.keys({ ...dirty, ...settings }).filter(
    (path) => (quietly(() => lstatSync(join(root, path)).mtimeMs) ?? 0) > since,
  );
}

/** Before the first commit, the files are compared with git's empty tree. */
function treeOf(head: string, other: string): string {
  if (head !== "(initial)") return head;
  return createHash(other.length === 64 ? "sha256" : "sha1")
    .update("tree 0\0")
    .digest("hex");
}

function changedSettings({ settings: before }: Snapshot, { settings: after }: Snapshot): string[] {
  if (!before || !after) return [];
  return Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
}

function changedNamed(root: string, { named = {} }: Snapshot): string[] {
  return Object.keys(named).filter((path) => named[path] !== stampOfTarget(join(root, path)));
}

/** The files that differ between a snapshot and one just taken, or `undefined` if that cannot be known. Committing changes none. */
export function changedBetween(root: string, before: Snapshot, after: Snapshot): string[] | undefined {
  const committed = new Map<string, { before: string; after: string }>();
  if (before.head !== after.head) {
    const trees = [treeOf(before.head, after.head), treeOf(after.head, before.head)];
    if (!trees.every((head) => /^[0-9a-f]{40,64}$/.test(head))) return undefined;
    const raw = readGit(root, ["diff-tree", "-r", "-z", "--no-renames", ...trees])?.split("\0");
    if (!raw) return undefined;
    for (let at = 0; at + 1 < raw.length; at += 2) {
      const [, , from = "", to = ""] = (raw[at] ?? "")
        .split(" ")
        .map((hash) => (/^0{40,}$/.test(hash) ? "deleted" : hash));
      committed.set(raw[at + 1] ?? "", { before: from, after: to });
    }
  }
  const [was, is] = [new Map(Object.entries(before.dirty)), new Map(Object.entries(after.dirty))];
  const edited = [...new Set([...was.keys(), ...is.keys(), ...committed.keys()])].filter(
    (path) => (was.get(path) ?? committed.get(path)?.before) !== (is.get(path) ?? committed.get(path)?.after),
  );
  const ignored = [...changedSettings(before, after), ...changedNamed(root, before)];
  const changed = [...new Set([...edited, ...ignored])].filter((path) => !OUR_OWN.test(path));
  const restIsSame = !(before.partial || after.partial) || (before.rest !== undefined && before.rest === after.rest);
  return changed.length === 0 && !restIsSame ? undefined : changed.sort();
}
