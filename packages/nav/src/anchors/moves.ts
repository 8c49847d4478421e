import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { posix } from "node:path";
import { isFileFault } from "../faults.ts";
import { familyOf } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import { stampOf, statsAt } from "../files/stamps.ts";
import { filesDeclaring } from "../find/candidates.ts";
import { fileFingerprint, itemFingerprint } from "./fingerprints.ts";

const MAX_PARSED = 60;

/** Something that an anchored item or file might have become. */
export interface Namesake {
  file: string;
  /** Absent for a file. */
  path?: string;
  print: string;
}

/** What was found, and whether that is all there is. */
export interface Namesakes {
  found: Namesake[];
  complete: boolean;
}

/** How many leading folders two files share. */
function closeness(a: string, b: string): number {
  const parts = b.split("/");
  const differs = a.split("/").findIndex((part, index) => part !== parts[index]);
  return differs < 0 ? parts.length : differs;
}

/** The items in other files of the same language that have the path `path`, nearest first. */
export async function itemNamesakes(repository: Repository, file: string, path: string): Promise<Namesakes> {
  const { formatOf, sources, ripgrep } = repository;
  const family = familyOf(formatOf(file));
  const accept = (format: Parameters<typeof familyOf>[0]): boolean => !family || familyOf(format) === family;
  // A name such as a heading may be spelled with markup, so its longest word is what is looked for.
  const words = path
    .split("::")
    .map((name) => (name.match(/[\p{L}\p{N}_$]+/gu) ?? [name]).sort((a, b) => b.length - a.length)[0] ?? "");
  const named = words.filter((word) => word && !/^\d+$/.test(word));
  const [outer, inner = path] = [named[0], named.at(-1)];
  const mentions = new Set<string>();
  const declaring = (await filesDeclaring(repository, inner, { accept })).filter((each) => each !== file);
  if (named.length > 1 && declaring.length > 0) {
    await ripgrep.lines(["--max-count=1", "--fixed-strings", `--regexp=${outer}`], {}, (each) => mentions.add(each));
  }
  const files = declaring
    .filter((each) => named.length < 2 || mentions.has(each))
    .sort((a, b) => closeness(b, file) - closeness(a, file));
  const found: Namesake[] = [];
  for (const each of files.slice(0, MAX_PARSED)) {
    if (!(await tryParse(sources, each))?.items.some((item) => item.path === path)) continue;
    const parsed = await tryParse(sources, each, { fingerprints: true });
    const print = parsed && itemFingerprint(parsed, path);
    if (print) found.push({ file: each, path, print });
  }
  return { found, complete: files.length <= MAX_PARSED };
}

/** The other files that have this file's name, or its ending and `size`, nearest first. */
export async function fileNamesakes(repository: Repository, file: string, size: number): Promise<Namesakes> {
  const { paths, ripgrep } = repository;
  const name = posix.basename(file);
  const ending = posix.extname(file);
  const isAlike = (each: string): boolean =>
    posix.basename(each) === name ||
    (size > 0 && statSync(`${paths.root}/${each}`, { throwIfNoEntry: false })?.size === size);
  const files = (await ripgrep.files())
    .filter((each) => each !== file && posix.extname(each) === ending && isAlike(each))
    .sort((a, b) => closeness(b, file) - closeness(a, file));
  const found: Namesake[] = [];
  for (const each of files.slice(0, MAX_PARSED)) {
    try {
      found.push({ file: each, print: await fileFingerprint(repository, each) });
    } catch (error) {
      if (!isFileFault(error)) throw error;
    }
  }
  return { found, complete: files.length <= MAX_PARSED };
}

/** Something that changes with any file of the repository, or `undefined` while one is too young to tell. */
async function stateOfFiles({ paths, ripgrep }: Repository): Promise<string | undefined> {
  const files = await ripgrep.files();
  const stamps = new Float64Array(files.length * 4);
  for (const [at, file] of files.entries()) {
    const stats = statsAt(`${paths.root}/${file}`);
    const stamp = stats && stampOf(stats);
    if (!stamp) return undefined;
    stamps.set(stamp, at * stamp.length);
  }
  return createHash("sha1").update(files.join("\0")).update(stamps).digest("hex");
}

/** Makes an `itemNamesakes` that searches again only when a file has changed. An item that is gone is asked for at each recall. */
export function keepItemNamesakes(repository: Repository): (file: string, path: string) => Promise<Namesakes> {
  const known = new Map<string, { state: string | undefined; namesakes: Namesakes }>();
  return async (file, path) => {
    const key = `${file}::${path}`;
    const last = known.get(key);
    // A command asks only once, so the first time nothing is spent on being able to answer again.
    const state = last && (await stateOfFiles(repository));
    if (state && last?.state === state) return last.namesakes;
    const namesakes = await itemNamesakes(repository, file, path);
    known.set(key, { state, namesakes });
    return namesakes;
  };
}
