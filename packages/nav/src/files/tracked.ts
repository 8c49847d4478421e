import { lstatSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { readGitAsync } from "@x/core/internal";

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
export async function trackedButIgnored(root: string): Promise<string[]> {
  const listed = (await readGitAsync(root, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])) ?? "";
  const files = new Set(listed.split("\0"));
  return [...files].filter((file) => file && !ALWAYS_SKIPPED.test(file) && isPlainFile(join(root, file)));
}
