import { createHash } from "node:crypto";
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { readGit } from "@x/core";

/** A working tree: its commit, and the git hash of each file that differs from it (`deleted` if it is gone). */
export interface Snapshot {
  head: string;
  dirty: Record<string, string>;
  /** There were too many dirty files to list. */
  partial?: boolean;
}

const MAX_FILES = 2000;
const MAX_HASHED_BYTES = 4 << 20;
const MAX_HASHED_IN_ALL = 64 << 20;
/** How many fields come before the path in each kind of `git status --porcelain=v2` entry. */
const FIELDS: Record<string, number> = { "1": 8, u: 10, "?": 1 };
// What running a check leaves behind, in a repository that does not ignore it, is no edit.
const BY_PRODUCT = /(?:^|\/)(?:__pycache__|\.pytest_cache|\.mypy_cache|node_modules|\.waymark)\//;

/** Takes a snapshot of the worktree at `root`; `undefined` outside git. */
export function takeSnapshot(root: string): Snapshot | undefined {
  const args = ["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "-uall"];
  const entries = readGit(root, args)?.split("\0");
  if (!entries) return undefined;
  const head = entries.find((entry) => entry.startsWith("# branch.oid "))?.slice(13) ?? "";
  const paths = entries.flatMap((entry) => {
    const skip = FIELDS[entry.charAt(0)];
    return skip && !(skip === 1 && BY_PRODUCT.test(entry.slice(2))) ? [entry.split(" ").slice(skip).join(" ")] : [];
  });
  let hashed = 0;
  const hashOfFile = (path: string): string => {
    try {
      const stats = lstatSync(path);
      const readable = stats.isFile() && stats.size <= MAX_HASHED_BYTES && hashed <= MAX_HASHED_IN_ALL;
      if (!readable && !stats.isSymbolicLink()) return `stat:${stats.size}:${stats.mtimeMs}`;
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
  const dirty = Object.fromEntries(paths.slice(0, MAX_FILES).map((path) => [path, hashOfFile(join(root, path))]));
  return { head, dirty, ...(paths.length > MAX_FILES && { partial: true }) };
}

/** The files whose content differs between two snapshots, or `undefined` if that cannot be known. Committing changes none. */
export function changedBetween(root: string, before: Snapshot, after: Snapshot): string[] | undefined {
  const committed = new Map<string, { before: string; after: string }>();
  if (before.head !== after.head) {
    if (![before.head, after.head].every((head) => /^[0-9a-f]{40,64}$/.test(head))) return undefined;
    const raw = readGit(root, ["diff-tree", "-r", "-z", "--no-renames", before.head, after.head])?.split("\0");
    if (!raw) return undefined;
    for (let at = 0; at + 1 < raw.length; at += 2) {
      const [, , from = "", to = ""] = (raw[at] ?? "")
        .split(" ")
        .map((hash) => (/^0{40,}$/.test(hash) ? "deleted" : hash));
      committed.set(raw[at + 1] ?? "", { before: from, after: to });
    }
  }
  const [was, is] = [new Map(Object.entries(before.dirty)), new Map(Object.entries(after.dirty))];
  const changed = [...new Set([...was.keys(), ...is.keys(), ...committed.keys()])].filter(
    (path) => (was.get(path) ?? committed.get(path)?.before) !== (is.get(path) ?? committed.get(path)?.after),
  );
  return changed.length === 0 && (before.partial || after.partial) ? undefined : changed.sort();
}
