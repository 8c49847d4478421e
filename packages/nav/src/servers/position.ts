import { statSync } from "node:fs";
import { parseTarget, preferSource, WaymarkError } from "@x/core/internal";
import { standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { type Source, tryParse } from "../files/sources.ts";
import { wordPattern } from "../find/candidates.ts";
import { symbols } from "../find/symbols.ts";
import { type Item, isExtension } from "../item.ts";
import { listTargets, matchItems, selectItems } from "../read/target.ts";

/** A name at one place in a file. Line and column count from 1. */
export interface Position {
  source: Source;
  name: string;
  line: number;
  column: number;
}

/** The column of `name` as a word in a line, or 0. */
export function columnOf(text: string | undefined, name: string): number {
  return (text?.search(new RegExp(wordPattern(name))) ?? -1) + 1;
}

function atItem(source: Source, { name, line }: Item): Position {
  return { source, name, line, column: columnOf(source.lines[line - 1], name) || 1 };
}

async function byName(repository: Repository, name: string): Promise<Position> {
  const { items } = await symbols(repository, name, { exact: true });
  const found = preferSource(items.filter((item) => !isExtension(item)));
  const [best] = found;
  if (!best)
    throw new WaymarkError("not-found", `There is no file or definition "${name}".`, {
      hint: "Name a place as FILE::ITEM or FILE:LINE:COLUMN.",
    });
  if (
    found.some(
      (item) => standing(item.file) === standing(best.file) && (item.file !== best.file || item.path !== best.path),
    )
  ) {
    throw new WaymarkError("ambiguous", `"${name}" is ambiguous.`, { hint: `Name one of:\n${listTargets(found)}` });
  }
  return atItem(repository.sources.read(best.file), best);
}

/** The place that a lookup is about: `NAME`, `FILE::ITEM`, `FILE:LINE::NAME`, `FILE:LINE:COLUMN` or `FILE:LINE`. */
export async function positionOf(repository: Repository, text: string): Promise<Position> {
  const { paths, sources } = repository;
  const outer = parseTarget(text);
  const { path, line, column, item } = { ...outer, ...parseTarget(outer.path) };
  const file = paths.name(path);
  const isFile = statSync(paths.place(file), { throwIfNoEntry: false })?.isFile();
  if (!isFile && !line && !/[\\/]/.test(path) && !repository.formatOf(path)) return byName(repository, text);
  const source = sources.read(file);
  const parsed = await tryParse(sources, file);
  const hint = `Name a place as ${file}::ITEM, ${file}:LINE::NAME or ${file}:LINE:COLUMN.`;
  if (!line) {
    if (!item) throw new WaymarkError("usage", `${file} is a whole file.`, { hint });
    // A name that the file uses and does not define is taken where it first appears.
    const used =
      parsed && matchItems(parsed.items, item).length > 0
        ? -1
        : source.lines.findIndex((each) => !/^\s*(#|\/\/|\/?\*)/.test(each) && columnOf(each, item));
    if (used < 0) return atItem(source, selectItems(file, parsed ?? { items: [] }, item)[0]);
    return { source, name: item, line: used + 1, column: columnOf(source.lines[used], item) };
  }
  const words = [...(source.lines[line - 1] ?? "").matchAll(/[\p{L}\p{N}_$]+/gu)];
  const wanted = item ?? parsed?.items.find((each) => each.line === line)?.name;
  const word = words.find((each) =>
    column ? each.index < column && column <= each.index + each[0].length + 1 : each[0] === wanted,
  );
  if (word) return { source, name: word[0], line, column: word.index + 1 };
  throw new WaymarkError("not-found", `There is no name to look up at ${text}.`, { hint });
}
