// The files that a command changes without naming them, found by asking an archive or git.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readGit } from "@x/core";
import type { Listing } from "../review/rule.ts";

const LISTERS = { tar: ["tar", "-tf"], zip: ["unzip", "-Z1"] } as const;
const LISTING_MS = 3000;

/** The names in an archive, less `strip` folders. Of a very large one, those that are listed within three seconds. */
export function namesInArchive(kind: keyof typeof LISTERS, archive: string, strip = 0): string[] {
  if (!statSync(archive, { throwIfNoEntry: false })?.isFile()) return [];
  const [program, option] = LISTERS[kind];
  const { stdout } = spawnSync(program, [option, archive], {
    stdio: ["ignore", "pipe", "ignore"],
    encoding: "utf8",
    timeout: LISTING_MS,
    maxBuffer: 64 << 20,
    windowsHide: true,
  });
  const files = (stdout ?? "").split(/\r?\n/).filter((name) => name && !name.endsWith("/"));
  return files.map((name) => name.split("/").slice(strip).join("/")).filter(Boolean);
}

/** What `git clean` would remove at or below a path. A folder that goes whole is one entry. */
export function untrackedAt(path: string, isFolder: boolean, listing: Listing & { kind: "untracked" }): string[] {
  const folder = isFolder ? path : dirname(path);
  const only = isFolder ? "." : basename(path);
  const listed = readGit(folder, ["ls-files", "-z", "--others", "--directory", ...listing.options, "--", only]) ?? "";
  const names = listed.split("\0").filter((name) => name && (listing.withFolders || !name.endsWith("/")));
  return names.map((name) => join(folder, name, "."));
}
