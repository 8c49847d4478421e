import { familyOf } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import { byStanding, filesDeclaring, wordPattern } from "../find/candidates.ts";
import { createResolver } from "../graph/resolve/index.ts";
import { type Item, isExtension } from "../item.ts";
import { columnOf, type Position } from "./position.ts";

const MAX_PARSED = 100;
const BASES = /\b(?:extends|implements|with)\b|:|\(| < /;

/** A place in a file. Line and column count from 1. */
export interface Spot {
  file: string;
  line: number;
  column: number;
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

/** Lines of the same language that hold the name as a word, comment lines aside. */
export async function approximateReferences(
  { ripgrep, formatOf }: Repository,
  { source, name }: Position,
): Promise<Spot[]> {
  const family = familyOf(source.format);
  const word = new RegExp(wordPattern(name));
  const comment = /^(python|ruby|bash|r|elixir|julia|powershell|hcl)$/.test(family ?? "")
    ? /^\s*#/
    : /^\s*(\/\/|\/\*|\* |-- )/;
  const spots: Spot[] = [];
  await ripgrep.lines(["--fixed-strings", "--word-regexp", `--regexp=${name}`], {}, (file, line, text) => {
    if (file !== source.file && familyOf(formatOf(file)) !== family) return;
    if (!comment.test(text)) spots.push({ file, line, column: text.search(word) + 1 || 1 });
  });
  return spots.sort((a, b) => byStanding(a.file, b.file) || a.line - b.line);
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
