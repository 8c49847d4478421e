import { keysOfWord } from "../indexing/terms.ts";
import { rarity } from "./match.ts";
import type { Place, Query } from "./query.ts";

/** Names that stand for their folder. */
const FOLDER_FILES = /^(index|mod|__init__|init|main|lib)$/;
const MAX_NAMESAKES = 6;
const MAX_REMEMBERED = 200_000;

interface PathKeys {
  name: number[];
  folders: number[];
}

/** How well a path matches the words of the question. */
export interface PathScore {
  name: number;
  folders: number;
  /** The share of the file's name that the question says. */
  covered: number;
}

const NO_MATCH: PathScore = { name: 0, folders: 0, covered: 0 };

const remembered = new Map<string, PathKeys>();

/** A path without its ending, and without a last name that stands for its folder. */
export function stemOf(file: string): string {
  const bare = file.replace(/\.\w+$/, "");
  const cut = bare.lastIndexOf("/");
  return cut > 0 && FOLDER_FILES.test(bare.slice(cut + 1)) ? bare.slice(0, cut) : bare;
}

const lastPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function keysOfPart(part: string): number[] {
  let keys = remembered.get(`/${part}`)?.name;
  if (!keys) {
    keys = [...new Set(keysOfWord(part.replace(/[-. ]/g, "_")))];
    remembered.set(`/${part}`, { name: keys, folders: [] });
  }
  return keys;
}

function keysOfPath(file: string): PathKeys {
  let keys = remembered.get(file);
  if (!keys) {
    if (remembered.size > MAX_REMEMBERED) remembered.clear();
    const parts = stemOf(file).split("/");
    keys = { name: keysOfPart(parts.pop() ?? ""), folders: [...new Set(parts.flatMap(keysOfPart))] };
    remembered.set(file, keys);
  }
  return keys;
}

/** Scores each file's name and folders. A word counts by how few paths have it. */
export function scorePaths(files: string[], { terms }: Query): PathScore[] {
  const counts = new Map<number, number>();
  const count = (key: number): void => {
    if (terms.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1);
  };
  const isAsked = (key: number): boolean => terms.has(key);
  const all = files
    .map(keysOfPath)
    .map((keys) => (keys.name.some(isAsked) || keys.folders.some(isAsked) ? keys : undefined));
  for (const keys of all) {
    keys?.name.forEach(count);
    keys?.folders.forEach(count);
  }
  const worth = new Map([...counts].map(([key, n]) => [key, (terms.get(key)?.weight ?? 0) * rarity(n, files.length)]));
  const add = (sum: number, key: number): number => sum + (worth.get(key) ?? 0);
  const addOne = (sum: number, key: number): number => sum + Number(worth.has(key));
  const scoreOf = ({ name, folders }: PathKeys): PathScore => ({
    name: name.reduce(add, 0) / Math.sqrt(name.length || 1),
    folders: folders.reduce(add, 0),
    covered: name.reduce(addOne, 0) / (name.length || 1),
  });
  return all.map((keys) => (keys ? scoreOf(keys) : NO_MATCH));
}

function sharedTail(a: string, b: string): number {
  const left = a.split("/").reverse();
  const right = b.split("/").reverse();
  const differs = left.findIndex((part, at) => part !== right[at]);
  return differs < 0 ? left.length : differs;
}

/** The files that the question names, as a path, a stack frame or a module, each with a weight of up to 1. */
export function namedFiles(files: string[], { places }: Query): Map<string, Omit<Place, "path">> {
  const named = new Map<string, Omit<Place, "path">>();
  if (places.length === 0) return named;
  const byName = new Map<string, string[]>(places.flatMap(({ path }) => path.split("/").map((part) => [part, []])));
  for (const file of files) {
    byName.get(lastPart(file))?.push(file);
    byName.get(lastPart(stemOf(file)))?.push(file);
  }
  function filesAt(path: string): { found: string[]; shared: number } {
    const isModule = !lastPart(path).includes(".");
    const scored = (byName.get(lastPart(path)) ?? []).map((file) => ({
      file,
      shared: sharedTail(path, isModule ? stemOf(file) : file),
    }));
    const shared = scored.reduce((most, each) => Math.max(most, each.shared), isModule ? 2 : 1);
    const found = scored.filter((each) => each.shared === shared).map(({ file }) => file);
    // A module's path may go on into a class and a method.
    if (found.length === 0 && isModule && path.includes("/")) return filesAt(path.slice(0, path.lastIndexOf("/")));
    return { found, shared };
  }
  let frames = 0;
  for (const { path, line, weight: own } of places) {
    const { found, shared } = filesAt(path);
    if (found.length === 0 || found.length > MAX_NAMESAKES) continue;
    // A frame counts for less the further out it is, and so does a file of that name in some other folder.
    const depth = line && !named.has(found[0] ?? "") ? frames++ : 0;
    const isElsewhere = shared === 1 && path.includes("/") && found[0]?.includes("/");
    const weight = (own * (isElsewhere ? 0.3 : 1)) / found.length / (1 + depth / 2);
    for (const file of found) {
      const known = named.get(file);
      const at = known?.line ?? line;
      named.set(file, { weight: Math.max(weight, known?.weight ?? 0), ...(at && { line: at }) });
    }
  }
  return named;
}
