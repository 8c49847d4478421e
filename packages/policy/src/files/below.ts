import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { readGit } from "@x/core";

const MAX_FILES = 100_000;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A file, or a folder that the command could not read either.
    return [];
  }
}

/**
 * The first 100,000 files in a folder, at any depth, but for those in `.git` and `node_modules`. `skipsIgnored` leaves
 * out what git ignores, as search tools do.
 */
export function filesBelow(folder: string, skipsIgnored = false): string[] {
  if (entriesOf(folder).length === 0) return [];
  const listed = skipsIgnored ? readGit(folder, ["ls-files", "-zco", "--exclude-standard"]) : undefined;
  if (listed !== undefined) return listed.split("\0", MAX_FILES).flatMap((file) => (file ? join(folder, file) : []));
  const files: string[] = [];
  const folders = [folder];
  for (const parent of folders) {
    if (files.length >= MAX_FILES) break;
    for (const entry of entriesOf(parent)) {
      if (!entry.isDirectory()) files.push(join(parent, entry.name));
      else if (entry.name !== ".git" && entry.name !== "node_modules") folders.push(join(parent, entry.name));
    }
  }
  return files;
}
