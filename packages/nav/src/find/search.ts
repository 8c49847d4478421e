import { type Bounded, bound, clip, escapeRegExp, findSecrets, holdsSettings, WaymarkError } from "@x/core/internal";
import { isFileFault } from "../faults.ts";
import { type Format, isCode, standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import type { Item } from "../item.ts";
import { itemAround } from "../read/target.ts";
import type { CallOptions } from "../signal.ts";
import { createDeclarationTest, wordPattern } from "./candidates.ts";

const LINE_BYTES = 200;
const ANY_WORD = String.raw`(?<![\w$])[\w$\x80-\uffff]+(?![\w$])`;

/** Options of `search`. */
export interface SearchOptions extends CallOptions {
  /** Files and folders to look in. The whole root, by default. */
  within?: readonly string[] | undefined;
  /** Globs as ripgrep takes them; one that starts with `!` excludes. */
  globs?: readonly string[] | undefined;
  /** Reads the patterns as regular expressions, not as literal text. */
  regex?: boolean | undefined;
  ignoreCase?: boolean | undefined;
  /** Matches whole words only. */
  word?: boolean | undefined;
  /** Lists the files that match, with their counts, in `matchingFiles`, and returns no lines. */
  filesOnly?: boolean | undefined;
  /** The most lines or files to return, 40 by default. */
  limit?: number | undefined;
}

/** A line of a file, with the item that it lies in. */
export interface Hit {
  file: string;
  line: number;
  text: string;
  enclosing?: Pick<Item, "path" | "kind" | "startLine" | "endLine">;
  /** Whether the line declares what was looked for. */
  declaration: boolean;
}

/** Matching lines: files that declare a match first, and in each the declarations first. */
export interface SearchResult extends Bounded<Hit> {
  /** How many files match. */
  files: number;
  /** The files with lines left out, most first. */
  omittedIn: Bounded<{ file: string; count: number }>;
  /** With `filesOnly`: the files that match, best first. */
  matchingFiles?: Bounded<{ file: string; count: number }>;
  /** Paths that could not be searched. */
  problems: string[];
}

/** A line for a list: trimmed, and cut around `column` if it is long. */
export function preview(text: string, column = 0): string {
  const from = text.length > LINE_BYTES && column > LINE_BYTES / 2 ? Math.min(column - 60, text.length - 60) : 0;
  return clip(
    (from > 0 ? "…" : "") +
      text
        .slice(from, from + 4 * LINE_BYTES)
        .replace(/^[\udc00-\udfff]/, "")
        .trim(),
    LINE_BYTES,
  );
}

/** `Hit.enclosing` of a line. */
export function enclosingOf(items: readonly Item[], line: number): Pick<Hit, "enclosing"> {
  const item = itemAround(items, line);
  return item
    ? { enclosing: { path: item.path, kind: item.kind, startLine: item.startLine, endLine: item.endLine } }
    : {};
}

interface Matches {
  file: string;
  format: Format | undefined;
  holdsSettings: boolean;
  /** Source comes before tests, and code before documents. */
  tier: number;
  depth: number;
  count: number;
  /** Line numbers with the byte at which the match starts. Those that may be declarations are kept apart. */
  likely: Map<number, number>;
  others: Map<number, number>;
}

function noMatchesIn(file: string, format: Format | undefined): Matches {
  const tier = standing(file) * 2 + Number(!isCode(format));
  const depth = file.split("/").length;
  return {
    file,
    format,
    holdsSettings: holdsSettings(file),
    tier,
    depth,
    count: 0,
    likely: new Map(),
    others: new Map(),
  };
}

function columnAt(text: string, byte: number): number {
  return /^[\0-\x7f]*$/.test(text) ? byte : Buffer.from(text).toString("utf8", 0, byte).length;
}

/** A match inside a secret is none, or searching would give the secret away piece by piece. */
function isInsideSecret(file: string, text: string, byte: number): boolean {
  const column = columnAt(text, byte);
  return findSecrets(text, { files: [file] }).some(({ start, end }) => column >= start && column < end);
}

/** The word at a match, which is what the line would be declaring. */
function wordAt(text: string, column: number): string {
  return (
    (/[\p{L}\p{N}_$]*$/u.exec(text.slice(Math.max(0, column - 80), column))?.[0] ?? "") +
    (/^[\p{L}\p{N}_$]*/u.exec(text.slice(column))?.[0] ?? "")
  );
}

/** Lines that match any of the patterns. */
export async function search(
  repository: Repository,
  patterns: readonly string[],
  options: SearchOptions,
): Promise<SearchResult> {
  const { paths, sources, ripgrep, formatOf } = repository;
  const { limit = 40 } = options;
  if (patterns.length === 0 || patterns.some((pattern) => !pattern || /[\0\n]/.test(pattern))) {
    throw new WaymarkError("usage", "Give at least one pattern, each on one line and not empty.");
  }
  const args = ["--column", ...patterns.map((pattern) => `--regexp=${pattern}`)];
  if (!options.regex) args.push("--fixed-strings");
  if (options.ignoreCase) args.push("--ignore-case");
  if (options.word) args.push("--word-regexp");

  // The user's pattern is only ever run by ripgrep, whose matching takes linear time.
  const tests = new Map<string, ReturnType<typeof createDeclarationTest>>();
  // Each word's own test is slow to compile, so it is made only for a line that declares something.
  const declaresAnything = createDeclarationTest(ANY_WORD);
  const matches = new Map<string, Matches>();
  const scope = { within: options.within?.map((path) => paths.name(path)), globs: options.globs };
  const problems = await ripgrep.lines(args, scope, (file, line, record) => {
    const entry = matches.get(file) ?? noMatchesIn(file, formatOf(file));
    const cut = record.indexOf(":");
    const text = record.slice(cut + 1);
    const byte = Number(record.slice(0, cut)) - 1;
    if (entry.likely.has(line) || entry.others.has(line)) return;
    if (entry.holdsSettings && isInsideSecret(file, text, byte)) return;
    if (entry.count++ === 0) matches.set(file, entry);

    const { format } = entry;
    const mayDeclare = isCode(format) && entry.likely.size < limit && declaresAnything(format, text);
    const word = mayDeclare && tests.size < 2000 ? wordAt(text, columnAt(text, byte)) : "";
    if (word && !tests.has(word)) tests.set(word, createDeclarationTest(wordPattern(word)));
    if (format && tests.get(word)?.(format, text)) entry.likely.set(line, byte);
    else if (entry.others.size < limit) entry.others.set(line, byte);
  });

  const ranked = [...matches.values()].sort(
    (a, b) =>
      Number(b.likely.size > 0) - Number(a.likely.size > 0) ||
      a.tier - b.tier ||
      b.count - a.count ||
      a.depth - b.depth ||
      (a.file < b.file ? -1 : 1),
  );
  if (options.filesOnly) {
    const counts = ranked.map(({ file, count }) => ({ file, count }));
    const none = { items: [], omitted: 0 };
    return {
      ...none,
      files: ranked.length,
      omittedIn: none,
      matchingFiles: bound(counts, limit),
      problems: problems.slice(0, 5),
    };
  }
  const groups: Hit[][] = [];
  for (const { file, likely, others } of ranked) {
    // Past a third of the limit, only a file that may declare a match is worth parsing.
    const held = groups.reduce((sum, hits) => sum + hits.length, 0);
    if (groups.length >= limit || (groups.length >= limit / 3 && held >= limit && likely.size === 0)) break;
    const items = (await tryParse(sources, file))?.items ?? [];
    let lines: string[] = [];
    let places = [...likely, ...others];
    try {
      const { shownLines, fromRipgrep } = sources.read(file);
      lines = shownLines;
      places = places.map((place) => fromRipgrep(...place));
    } catch (error) {
      if (!isFileFault(error)) throw error;
    }
    const hits = places.map(([line, byte]): Hit => {
      const text = lines[line - 1] ?? "[this line could not be read]";
      const column = columnAt(text, byte);
      const declaration =
        isCode(formatOf(file)) &&
        items.some(
          (item) =>
            item.line === line &&
            item.kind !== "test" &&
            column < text.search(new RegExp(`(?<![\\w$])${escapeRegExp(item.name)}(?![\\w$])`)) + item.name.length,
        );
      return { file, line, text: preview(text, column), ...enclosingOf(items, line), declaration };
    });
    groups.push(hits.sort((a, b) => Number(b.declaration) - Number(a.declaration) || a.line - b.line));
  }
  groups.sort((a, b) => Number(b[0]?.declaration) - Number(a[0]?.declaration));

  // Files take turns, three lines at a time, so that one busy file cannot crowd out the rest.
  const turns = groups.flatMap((hits) =>
    hits.map((hit, index) => ({ hit, turn: hit.declaration ? -1 : Math.floor(index / 3) })),
  );
  const chosen = new Set(turns.toSorted((a, b) => a.turn - b.turn).slice(0, limit));
  const items = turns.filter((turn) => chosen.has(turn)).map(({ hit }) => hit);
  const left = new Map(ranked.map(({ file, count }) => [file, count]));
  for (const { file } of items) left.set(file, (left.get(file) ?? 0) - 1);
  const rest = [...left]
    .filter(([, count]) => count > 0)
    .map(([file, count]) => ({ file, count }))
    .sort((a, b) => b.count - a.count);
  return {
    items,
    omitted: rest.reduce((sum, { count }) => sum + count, 0),
    files: ranked.length,
    omittedIn: { items: rest.slice(0, 8), omitted: Math.max(0, rest.length - 8) },
    problems: problems.slice(0, 5),
  };
}
