import { posix } from "node:path";
import { isFileFault } from "../../faults.ts";
import type { Repository } from "../../files/repository.ts";
import type { Import } from "../../item.ts";

/** The repository's files, as resolvers see them during one query. */
export interface FileTree {
  has(file: string): boolean;
  hasFolder(folder: string): boolean;
  /** The first of these that exists. */
  first(files: string[]): string | undefined;
  /** The files with this name, in any folder. */
  named(name: string): string[];
  /** The files directly in a folder. */
  inFolder(folder: string): string[];
  /** A file's text, or `""` if it cannot be read. */
  text(file: string): string;
}

/** The files that an import leads to, `external` if it leaves the repository, or none if it did not resolve. */
export type Resolution = string[] | "external";

/** Resolves the imports of one family of languages. */
export type Resolver = (from: string, found: Import) => Resolution;

/** A folder and those above it, up to the root `.`. */
export function ancestors(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** A function that works out each answer once. */
export function remembering<T>(work: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as T;
  };
}

function groupBy(files: string[], keyOf: (file: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const key = keyOf(file);
    if (!groups.get(key)?.push(file)) groups.set(key, [file]);
  }
  return groups;
}

/** Makes a `FileTree` of `files`. */
export function createFileTree({ sources }: Repository, files: string[]): FileTree {
  const all = new Set(files);
  const byName = groupBy(files, (file) => posix.basename(file));
  const byFolder = groupBy(files, posix.dirname);
  const folders = new Set([...byFolder.keys()].flatMap(ancestors));
  return {
    has: (file) => all.has(file),
    hasFolder: (folder) => folders.has(folder),
    first: (candidates) => candidates.find((file) => all.has(file)),
    named: (name) => byName.get(name) ?? [],
    inFolder: (folder) => byFolder.get(folder) ?? [],
    text(file): string {
      try {
        return sources.read(file).text;
      } catch (error) {
        if (isFileFault(error)) return "";
        throw error;
      }
    },
  };
}
