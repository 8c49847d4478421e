// Listing a large repository takes several times as long as checking that the last listing still holds.
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { findGit, readGit } from "@x/core/internal";
import { hasStamp, type Stamp, stampOf, statsAt } from "./stamps.ts";

const IGNORE_FILES = [".gitignore", ".ignore", ".rgignore"];
/** Ignored folders are watched too, since only ripgrep knows which they are. Past this many, listing again is quicker. */
const MAX_EXTRA_FOLDERS = 2000;

/** Gives the last result of `list`, unless something that decides which files are listed has changed since. */
export type KeptListing = (list: () => Promise<string[]>) => Promise<string[]>;

interface Watched {
  /** `null` for a path that was not there. */
  stamp: Stamp | null | undefined;
  /** For a folder: the folders in it, and the files that hold its rules. */
  inside?: { folders: string[]; rules: string[] };
}

/** The files in which git keeps what is tracked and what is excluded. */
function gitRules(folder: string): string[] {
  const git = findGit(folder);
  return git ? [join(git.dir, "index"), join(git.commonDir, "info/exclude"), join(git.commonDir, "config")] : [];
}

/** The files outside the root that can hide or reveal a file in it. */
function outerRules(root: string): string[] {
  const settings = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const rules = [...gitRules(root), join(homedir(), ".gitconfig"), join(settings, "config"), join(settings, "ignore")];
  for (const scope of [[], ["--global"]]) {
    const named = readGit(root, ["config", ...scope, "--path", "core.excludesFile"])?.trim();
    if (named) rules.push(named);
  }
  for (let folder = root; folder !== dirname(folder); folder = dirname(folder)) {
    rules.push(...IGNORE_FILES.map((name) => join(dirname(folder), name)));
  }
  return rules;
}

function readFolder(folder: string): Watched["inside"] {
  const inside = { folders: [] as string[], rules: [] as string[] };
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = `${folder}/${entry.name}`;
      if (entry.name === ".git") inside.rules.push(...gitRules(folder));
      else if (IGNORE_FILES.includes(entry.name)) inside.rules.push(path);
      else if (entry.isDirectory() && entry.name !== "node_modules") inside.folders.push(path);
    }
  } catch {
    // A folder that cannot be read lists nothing, and its stamp changes with its permissions.
  }
  return inside;
}

/** Stamps every folder and rule file. Gives `undefined` if there are more than `most` folders. */
function watch(root: string, before: Map<string, Watched>, most: number): Map<string, Watched> | undefined {
  const watched = new Map<string, Watched>();
  const folders = [root];
  const rules = outerRules(root);
  for (const folder of folders) {
    if (folders.length > most) return undefined;
    const stats = statsAt(folder);
    const known = before.get(folder);
    const inside = hasStamp(stats, known?.stamp) ? known?.inside : readFolder(folder);
    watched.set(folder, { stamp: stats && stampOf(stats), inside });
    for (const each of inside?.folders ?? []) folders.push(each);
    rules.push(...(inside?.rules ?? []));
  }
  for (const path of rules) {
    const stats = statsAt(path);
    watched.set(path, { stamp: stats ? stampOf(stats) : null });
  }
  return watched;
}

function isUnchanged(watched: Map<string, Watched>): boolean {
  for (const [path, { stamp }] of watched) {
    const stats = statsAt(path);
    if (stamp === null ? stats : !hasStamp(stats, stamp)) return false;
  }
  return true;
}

/** Makes the `KeptListing` of a root. Its first call only lists, since a command makes no second one. */
export function keepListing(root: string): KeptListing {
  let last: { files: string[]; watched: Map<string, Watched> | undefined } | undefined;
  let isWorthWatching = true;
  return async (list) => {
    if (last?.watched && isUnchanged(last.watched)) return [...last.files];
    let watched: Map<string, Watched> | undefined;
    // The stamps are taken first, so a change during the listing shows at the next call.
    if (last && isWorthWatching) {
      const listedFolders = new Set(last.files.map(dirname)).size;
      watched = watch(root, last.watched ?? new Map(), 2 * listedFolders + MAX_EXTRA_FOLDERS);
      isWorthWatching = watched !== undefined;
    }
    const files = await list();
    last = { files, watched };
    return [...files];
  };
}
