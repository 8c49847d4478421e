import { statSync } from "node:fs";
import { type Bounded, compilePattern, parseTarget, withPatternDeadline } from "@x/core/internal";
import { isFileFault } from "../faults.ts";
import type { Repository } from "../files/repository.ts";
import type { Item } from "../item.ts";
import type { CallOptions } from "../signal.ts";
import { selectItems } from "./target.ts";

const MAX_FILES_IN_FOLDER = 200;

/** Options of `outline`. */
export interface OutlineOptions extends CallOptions {
  /** How many levels to list; 1 is the top level. All of them by default, and 1 for a folder. */
  depth?: number | undefined;
  /** A regular expression, case ignored, that an item's path must match. */
  match?: string | undefined;
  /** The most items to return, 300 by default. The deepest are left out first. */
  limit?: number | undefined;
}

/** One outlined file. */
export interface OutlinedFile {
  file: string;
  language?: string;
  lines?: number;
  /** The line of the first syntax error. Items near it may be missing or have the wrong range. */
  errorLine?: number;
  /** Why the file has no outline. */
  problem?: string;
}

/** The items of some files, as one flat list in source order. */
export interface Outline extends Bounded<Item> {
  files: OutlinedFile[];
  /** Files of a folder that were not read. */
  omittedFiles: number;
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function shallowest(items: Item[], limit: number): Item[] {
  if (items.length <= limit) return items;
  const kept = new Set(items.toSorted((a, b) => a.depth - b.depth).slice(0, limit));
  return items.filter((item) => kept.has(item));
}

/** Outlines files, folders or `FILE::ITEM`. Throws only if none of them can be outlined. */
export async function outline(
  repository: Repository,
  targets: readonly string[],
  options: OutlineOptions,
): Promise<Outline> {
  const { paths, sources, ripgrep, formatOf } = repository;
  const { limit = 300 } = options;
  const pattern = options.match ? compilePattern(options.match, "i") : undefined;
  const files: OutlinedFile[] = [];
  const faults: Error[] = [];
  const lists: Item[][] = [];
  let omittedFiles = 0;

  async function noting(file: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!isFileFault(error)) throw error;
      faults.push(error);
      files.push({ file, problem: error.message });
    }
  }

  async function add(file: string, depth: number, under?: string): Promise<void> {
    if (!under && files.some((each) => each.file === file)) return;
    const source = sources.read(file);
    const parsed = await sources.parse(source);
    const top = under ? selectItems(file, parsed, under)[0] : undefined;
    // A list's own line already previews its plain elements.
    const isListed = (item: Item, index: number): boolean =>
      item.kind !== "element" || item.depth === 0 || (parsed.items[index + 1]?.depth ?? 0) > item.depth;
    const wanted = parsed.items.filter(top ? ({ path }) => `${path}::`.startsWith(`${top.path}::`) : isListed);
    lists.push(wanted.filter((item) => item.depth < depth + (top ? top.depth + 1 : 0)));
    const { errorLine } = parsed;
    files.push({
      file,
      language: source.format?.name ?? "",
      lines: source.lines.length,
      ...(errorLine && { errorLine }),
    });
  }

  for (const target of targets) {
    await noting(target, async () => {
      const { path, item } = parseTarget(target);
      const file = paths.name(path);
      if (!isFolder(paths.place(file))) return add(file, options.depth ?? Number.POSITIVE_INFINITY, item);
      const inside = (await ripgrep.files({ within: [file] })).filter((each) => formatOf(each));
      const read = Number.isFinite(limit) ? inside.slice(0, MAX_FILES_IN_FOLDER) : inside;
      omittedFiles += inside.length - read.length;
      const depth = options.depth ?? (pattern ? Number.POSITIVE_INFINITY : 1);
      for (const each of read) await noting(each, () => add(each, depth));
    });
  }
  if (faults[0] && faults.length === files.length) throw faults[0];
  const all = lists.flat();
  const matching = pattern ? withPatternDeadline(() => all.filter(({ path }) => pattern.test(path))) : all;
  const items = shallowest(matching, limit).map((item) => ({ ...item }));
  return { items, omitted: matching.length - items.length, files, omittedFiles };
}
