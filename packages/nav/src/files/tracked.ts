import { lstatSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { readGit } from "@x/core";

const ALWAYS_SKIPPED = /(?:^|\/)(?:node_modules|\.waymark\/local)\//;

/** A walk follows no link, so neither the file nor a folder above it may be one. */
function isPlainFile(path: string): boolean {
  try {
    return lstatSync(path).isFile() && realpathSync.native(path) === path;
  } catch {
    return false;
  }
}

/** The files that git tracks although `.gitignore` matches them. ripgrep's walk leaves them out, and `git grep` does not. */
export function trackedButIgnored(root: string): string[] {
  const listed = readGit(root, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]) ?? "";
  const files = new Set(listed.split("\0"));
  return [...files].filter((file) => file && !ALWAYS_SKIPPED.test(file) && isPlainFile(join(root, file)));
}
