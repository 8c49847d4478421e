import { isFileFault } from "../faults.ts";
import { familyOf } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { type Sources, tryParse } from "../files/sources.ts";
import { byStanding, filesDeclaring, wordPattern } from "../find/candidates.ts";
import { createResolver } from "../graph/resolve/index.ts";
import { remembering } from "../graph/resolve/tree.ts";
import { type Item, isExtension } from "../item.ts";
import { blank } from "../languages/macros.ts";
import { columnOf, type Position } from "./position.ts";

const MAX_PARSED = 100;
const MAX_CHECKED = 2000;
const HASH_TEXT = /f?"(?:\\.|[^"\\\n])*"|f?'(?:\\.|[^'\\\n])*'|(?<!\S)#.*/g;
const SLASH_TEXT = /"(?:\\.|[^"\\\n])*"|(?<![&<])'(?:\\.|[^'\\\n])*'|`[^`\n]*`|\/\/.*|\/\*.*?\*\//g;
const BASES = /\b(?:extends|implements|with)\b|:|\(| < /;

/** A place in a file. Line and column count from 1. */
export interface Spot {
  file: string;
  line: number;
  column: number;
  /** The server did not give it, and it may be a namesake. */
  byNameOnly?: true;
  /** The name stands in a string or a comment. */
  inText?: true;
}

/** Definitions of the name: those in the file itself, or else in files that it imports, or else in any. */
export async function approximateDefinitions(
  repository: Repository,
  { source, name, line }: Position,
): Promise<Spot[]> {
  const { sources, ripgrep } = repository;
  async function definedIn(files: string[]): Promise<Spot[]> {
    const spots: Spot[] = [];
    for (const file of files.slice(0, MAX_PARSED)) {
      const parsed = await tryParse(sources, file);
      for (const item of parsed?.items.filter((each) => each.name === name && !isExtension(each)) ?? []) {
        spots.push({ file, line: item.line, column: columnOf(parsed?.source.lines[item.line - 1], name) || 1 });
      }
    }
    return spots;
  }
  const own = await definedIn([source.file]);
  if (own.length > 0) return own.some((spot) => spot.line === line) ? own.filter((spot) => spot.line === line) : own;
  const files = await filesDeclaring(repository, name, {
    accept: (format) => familyOf(format) === familyOf(source.format),
  });
  const resolve = createResolver(repository, await ripgrep.files());
  const imported = new Set(
    (await tryParse(sources, source.file))?.imports.flatMap((found) => resolve(source.file, found)),
  );
  const near = await definedIn(files.filter((file) => imported.has(file)));
  return near.length > 0 ? near : definedIn(files);
}

/** Lines of the same language that hold the name as a word, comment lines aside. Code comes before strings. */
export async function approximateReferences(
  { ripgrep, formatOf, sources }: Repository,
  { source, name }: Position,
): Promise<Spot[]> {
  const family = familyOf(source.format);
  const word = new RegExp(wordPattern(name));
  const comment = /^(python|ruby|bash|r|elixir|julia|powershell|hcl)$/.test(family ?? "")
    ? /^\s*#/
    : /^\s*(\/\/|\/\*|\* |-- )/;
  const notCode = comment.test("#") ? HASH_TEXT : SLASH_TEXT;
  const spots: Spot[] = [];
  await ripgrep.lines(["--fixed-strings", "--word-regexp", `--regexp=${name}`], {}, (file, line, text) => {
    if (file !== source.file && familyOf(formatOf(file)) !== family) return;
    if (comment.test(text)) return;
    const inCode = text.replace(notCode, (part) => (/\$\{|#\{|^f/.test(part) ? part : blank(part))).search(word);
    const isTemplate = /\.(vue|svelte|astro|ipynb)$/.test(file);
    const column = (inCode < 0 ? text.search(word) : inCode) + 1 || 1;
    spots.push({ file, line, column, ...(inCode < 0 && !isTemplate && text.length < 1000 && { inText: true }) });
  });
  renumber(sources, spots);
  markLongTexts(sources, spots, notCode);
  return spots.sort(
    (a, b) => Number(a.inText ?? 0) - Number(b.inText ?? 0) || byStanding(a.file, b.file) || a.line - b.line,
  );
}

function renumber(sources: Sources, spots: Spot[]): void {
  const fromRipgrepOf = remembering((file) => {
    try {
      return sources.read(file).fromRipgrep;
    } catch (error) {
      if (isFileFault(error)) return undefined;
      throw error;
    }
  });
  for (const spot of spots.slice(0, MAX_CHECKED)) {
    const place = fromRipgrepOf(spot.file)?.(spot.line, spot.column - 1);
    if (place) Object.assign(spot, { line: place[0], column: place[1] + 1 });
  }
}

/** Marks the places that lie in a comment or a docstring of several lines. */
function markLongTexts(sources: Sources, spots: Spot[], notCode: RegExp): void {
  const pattern = new RegExp(
    `"""[^]*?"""|${notCode === HASH_TEXT ? "'''[^]*?'''" : "/\\*[^]*?\\*/"}|${notCode.source}`,
    "gm",
  );
  const longTextsOf = remembering((file) => {
    try {
      return sources
        .read(file)
        .text.replace(pattern, (part) => (part.includes("\n") ? blank(part) : part))
        .split("\n");
    } catch (error) {
      if (isFileFault(error)) return [];
      throw error;
    }
  });
  for (const spot of spots.slice(0, MAX_CHECKED)) {
    if (longTextsOf(spot.file)[spot.line - 1]?.trim() === "") spot.inText = true;
  }
}

/** The names that a type's signature gives as its bases, type arguments aside. */
export function basesOf({ signature, name, kind }: Item): string[] {
  if (!/^(class|interface|trait|struct|object)$/.test(kind)) return [];
  let rest = signature.slice(columnOf(signature, name) - 1 + name.length);
  for (let pass = 0; pass < 4; pass++) rest = rest.replace(/<[^<>]*>|\[[^[\]]*\]|\w+=[\w.]+/g, "");
  const start = rest.search(BASES);
  const words = start < 0 ? [] : (rest.slice(start).match(/[\p{L}_$][\p{L}\p{N}_$]*(?![\p{L}\p{N}_$.])/gu) ?? []);
  return words.filter((each) => !/^(extends|implements|with|public|private|protected|virtual)$/.test(each));
}
