import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { type DocumentReader, type Fields, fieldsOf, parseEntries } from "@x/core/documents";
import { type Env, isInside, type Workspace } from "@x/core/internal";
import { otherWorktrees } from "../projections/workbook.ts";
import type { ImportOptions } from "./types.ts";

/** Where the user and the project are. */
export interface Places {
  env: Env;
  userHome: string;
  root: string;
  cwd: string;
  /** The folders that an agent may have been started in: this one, and the top of each worktree. */
  folders: string[];
  /** An absolute path from one that may start with `~`, or be relative to the root. */
  expand(path: string): string;
  isOurFolder(folder: string): boolean;
  /** Whether a folder's or package's name is this project's. */
  isOurName(name: string): boolean;
}

/** A settings file's keys; none if it is missing or damaged. */
export function settingsIn(files: DocumentReader, file: string): Fields {
  return parseEntries(files.text(file) ?? "").entries[0]?.fields ?? fieldsOf({});
}

export function realOrGiven(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export function placesOf(
  workspace: Workspace | undefined,
  { env = process.env, anyProject = false }: ImportOptions,
  files: DocumentReader,
): Places {
  const { root, cwd } = workspace ?? { root: process.cwd(), cwd: process.cwd() };
  const userHome = env.HOME || env.USERPROFILE || homedir();
  const folders = [...new Set([root, cwd, ...(workspace?.git ? otherWorktrees(workspace) : [])])];
  const expand = (path: string): string =>
    resolve(
      root,
      path.replace(/^~(?=$|[\\/])/, () => userHome),
    );
  const slug = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const namesOf = (folder: string): string[] => {
    const name = settingsIn(files, join(folder, "package.json")).text("name");
    return [basename(folder), ...(name ? [name, basename(name)] : [])].map(slug);
  };
  const isAbsolute = (path: string): boolean => /^(?:[/~\\]|[a-z]:[\\/])/i.test(path);
  // Elsewhere a Windows path would be taken as a name below the root.
  const isForeign = (path: string): boolean => process.platform !== "win32" && /^(?:\\|[a-z]:)/i.test(path);
  const isOurFolder = (folder: string): boolean =>
    anyProject || (!isForeign(folder) && folders.some((ours) => isInside(ours, realOrGiven(expand(folder)))));
  let names: string[] | undefined;
  return {
    ...{ env, userHome, root, cwd, folders, expand, isOurFolder },
    isOurName(name) {
      names ??= folders.flatMap(namesOf);
      return anyProject || (isAbsolute(name) ? isOurFolder(name) : names.includes(slug(name)));
    },
  };
}
