import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Bounded, escapeRegExp, WaymarkError } from "@x/core/internal";
import { distance } from "fastest-levenshtein";
import { standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import { type Item, isExtension } from "../item.ts";
import { type Excerpt, excerptOf } from "../read/show.ts";
import type { CallOptions } from "../signal.ts";
import { byStanding, filesDeclaring, filesDeclaringAlike, filesTesting } from "./candidates.ts";

const SOURCE_BUDGET = 6 << 10;
/** How much text to parse for inexact matches. Exact ones are always looked for until the limit is filled. */
const PARSE_BUDGET = 400 << 10;
const MINOR = new Set(["field", "property", "variable", "variant", "key"]);

/** Options of `symbols`. */
export interface SymbolOptions extends CallOptions {
  /** Files and folders to look in. The whole root, by default. */
  within?: readonly string[] | undefined;
  /** Only items of this kind. */
  kind?: string | undefined;
  /** Leaves out names that are only similar. */
  exact?: boolean | undefined;
  /** 20 by default. */
  limit?: number | undefined;
}

/** A definition that was found by name. */
export interface SymbolHit extends Item {
  exact: boolean;
}

/** Definitions, best first. */
export interface Symbols extends Bounded<SymbolHit> {
  /** The source of the first, if it is the only hit or the only exact one. */
  source?: Excerpt;
  /** Files that may hold more matches and were not parsed. A higher limit reads them. */
  unreadFiles: number;
  /** With no exact match: files that may define the name, but are too large, minified or have a syntax error. */
  unparsed?: string[];
}

const fold = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

/** A pattern for the name's words in order, whatever joins them. */
function wordsPattern(name: string): string {
  const words = name.split(/[\s_-]+|(?<=[a-z\d])(?=[A-Z])/).filter(Boolean);
  return words.map(escapeRegExp).join("[\\w-]{0,30}") || escapeRegExp(name);
}

/** One slip in a name leaves one of its ends intact. */
function endsPattern(name: string): string {
  const characters = [...name];
  const size = Math.floor((characters.length - 1) / 2);
  return `(?:${escapeRegExp(characters.slice(0, size).join(""))}|${escapeRegExp(characters.slice(-size).join(""))})`;
}

/** A test goes by its whole title, or by the name in its source where the runner prints more, as GoogleTest does. */
function isTestNamed({ name, signature }: Item, query: string): boolean {
  if (name === query || name === `Scenario: ${query}`) return true;
  return /^(?:TYPED_)?TEST/.test(signature) && `.${name}`.endsWith(`.${query.replaceAll("::", ".")}`);
}

/** Definitions in code by name, or by the tail of their path such as `Cart::total` or `Cart.total`. */
export async function symbols(repository: Repository, query: string, options: SymbolOptions): Promise<Symbols> {
  const { paths, sources, ripgrep } = repository;
  const { limit = 20 } = options;
  const parts = query.trim().replace(/\(\)$/, "").split(/::|\./).filter(Boolean);
  const name = parts.pop();
  if (!name || /[\0\n]/.test(query)) throw new WaymarkError("usage", "Give a name to look for, on one line.");
  const within = options.within?.map((path) => paths.name(path));
  const owner = parts.length > 0 ? `.${parts.join(".")}.`.toLowerCase() : "";
  const found = new Map<Item, number>();
  const read = new Set<string>();
  const unread = new Set<string>();
  const doubtful = new Set<string>();
  const wordsMatch = new RegExp(wordsPattern(name), "i");
  const slips = name.length < 5 ? 0 : name.length < 9 ? 1 : 2;
  const isSlip = (other: string): boolean =>
    distance(fold(other), fold(name)) <= slips + Number(slips === 1 && other.length === name.length);

  /** 0 for an exact match, more for a looser one. */
  function gapOf(item: Item): number | undefined {
    if (options.kind && item.kind !== options.kind) return undefined;
    if (item.kind === "test") return isTestNamed(item, query) ? 0 : undefined;
    if (item.name === query) return 0;
    if (owner && !`.${item.path.replaceAll("::", ".").toLowerCase()}`.slice(0, -item.name.length).endsWith(owner))
      return undefined;
    if (item.name === name) return 0;
    if (options.exact) return undefined;
    if (fold(item.name) === fold(name ?? "")) return 1;
    if (wordsMatch.test(item.name)) return fold(item.name).startsWith(fold(name ?? "")) ? 2 : 3;
    return slips > 0 && isSlip(item.name) ? 4 : undefined;
  }

  /** Parses files in order until `enough`, which is told how much text that would make. */
  async function readFiles(files: string[], enough: (bytes: number) => boolean): Promise<void> {
    let bytes = 0;
    let stopped = false;
    for (const file of files.filter((each) => !read.has(each))) {
      if (!stopped) bytes += statSync(resolve(paths.root, file), { throwIfNoEntry: false })?.size ?? 0;
      stopped ||= Number.isFinite(limit) && enough(bytes);
      (stopped ? unread : read).add(file);
      if (stopped) continue;
      const parsed = await tryParse(sources, file);
      if (!parsed || parsed.errorLine) doubtful.add(file);
      for (const item of parsed?.items ?? []) {
        const gap = gapOf(item);
        if (gap !== undefined) found.set(item, gap);
      }
    }
  }

  const scanned = options.exact
    ? { exact: await filesDeclaring(repository, name, { within }), similar: [] }
    : await filesDeclaringAlike(repository, name, wordsPattern(name), { within });
  let { exact, similar } = scanned;
  if (owner) {
    const mentions = new Set<string>();
    await ripgrep.lines(
      ["--max-count=1", "--ignore-case", "--fixed-strings", `--regexp=${parts.at(-1)}`],
      { within },
      (file) => mentions.add(file),
    );
    [exact, similar] = [exact.filter((file) => mentions.has(file)), similar.filter((file) => mentions.has(file))];
  }
  const exactCount = (): number => [...found.values()].filter((gap) => gap === 0).length;
  await readFiles(exact, () => exactCount() >= Math.max(limit, 2));
  const spent = (bytes: number): boolean =>
    found.size > 0 &&
    (exactCount() >= limit || bytes > (PARSE_BUDGET * Math.max(limit, 20)) / (exactCount() > 0 ? 80 : 20));
  await readFiles(similar, spent);
  if (found.size === 0) await readFiles(await filesTesting(repository, query, { within }), spent);
  if (found.size === 0 && slips > 0 && !options.exact) {
    const { similar: near } = await filesDeclaringAlike(repository, name, endsPattern(name), {
      within,
      accept: isSlip,
    });
    await readFiles(near, spent);
  }

  const minor = (item: Item): number => (isExtension(item) ? 2 : Number(MINOR.has(item.kind)));
  const ranked = [...found].sort(
    ([a, gapA], [b, gapB]) =>
      Math.sign(gapA) - Math.sign(gapB) ||
      standing(a.file) - standing(b.file) ||
      gapA - gapB ||
      minor(a) - minor(b) ||
      a.name.length - b.name.length ||
      a.depth - b.depth ||
      byStanding(a.file, b.file) ||
      a.line - b.line,
  );
  const items = ranked.slice(0, limit).map(([item, gap]) => ({ ...item, exact: gap === 0 }));
  const [best] = items;
  const alone = ranked.length === 1 || ranked.filter(([item, gap]) => gap === 0 && !isExtension(item)).length === 1;
  const source = best && alone ? excerptOf(sources.read(best.file), best, SOURCE_BUDGET) : undefined;
  const unreadFiles = [...unread].filter((file) => !read.has(file)).length;
  const result: Symbols = { items, omitted: ranked.length - items.length, unreadFiles, ...(source && { source }) };
  const unparsed = exactCount() === 0 ? exact.filter((file) => doubtful.has(file)) : [];
  return unparsed.length > 0 ? { ...result, unparsed } : result;
}
