import { type Bounded, clip, fitLines, parseTarget, plural, WaymarkError, withMasks } from "@x/core/internal";
import type { Repository } from "../files/repository.ts";
import { type Source, tryParse } from "../files/sources.ts";
import type { Item } from "../item.ts";
import type { CallOptions } from "../signal.ts";
import { itemAround, selectItems } from "./target.ts";

const LINES_AROUND = 5;

/** Options of `show`. */
export interface ShowOptions extends CallOptions {
  /** The most bytes of source to return, 32 KiB by default. */
  budget?: number | undefined;
}

/** A stretch of a file. For an item, it starts with the doc comment and decorators. */
export interface Excerpt {
  file: string;
  /** The item's path and kind, if the stretch is an item. */
  path?: string;
  kind?: string;
  startLine: number;
  endLine: number;
  text: string;
  /** Lines at the end of the stretch that did not fit in `text`. */
  omittedLines: number;
  /** The line of the file's first syntax error, if it could have misled the parser about this item. */
  errorLine?: number;
}

/** The budget of `show` when none is given. */
export const SHOW_BUDGET: number = 32 << 10;

/** A stretch of a file, with the masks that it has in the whole. */
function shownSpan({ text, secrets }: Source, [from, to]: [number, number]): string {
  const inside = secrets.filter(({ start, end }) => start < to && end > from);
  const moved = inside.map((secret) => ({
    ...secret,
    start: Math.max(0, secret.start - from),
    end: secret.end - from,
  }));
  return withMasks(text.slice(from, to), moved);
}

/** The lines from `startLine` to `endLine`, as far as they fit. */
function excerptOfLines(
  source: Source,
  startLine: number,
  endLine: number,
  budget: number,
  span?: [number, number],
): Excerpt {
  const lines = span ? shownSpan(source, span).split("\n") : source.shownLines.slice(startLine - 1, endLine);
  const { items, omitted } = fitLines(lines, budget);
  const stretch = { file: source.file, startLine, endLine: startLine + lines.length - 1 };
  if (items.length > 0) return { ...stretch, text: items.join("\n"), omittedLines: omitted };
  const note = " [the rest of this line is over the budget]";
  return { ...stretch, text: clip(lines[0] ?? "", budget - note.length) + note, omittedLines: omitted - 1 };
}

/** An item's source. */
export function excerptOf(source: Source, item: Item, budget: number, span?: [number, number]): Excerpt {
  return { ...excerptOfLines(source, item.docLine, item.endLine, budget, span), path: item.path, kind: item.kind };
}

/** The source of a target. Overloads, which share a path, give one excerpt each. */
export async function show(
  { paths, sources }: Repository,
  text: string,
  options: ShowOptions,
): Promise<Bounded<Excerpt>> {
  const { budget = SHOW_BUDGET } = options;
  const target = parseTarget(text);
  const source = sources.read(paths.name(target.path));
  const { line = 1 } = target;
  if (line > source.lines.length) {
    throw new WaymarkError("not-found", `${source.file} has only ${plural(source.lines.length, "line")}.`);
  }
  const only = (first: number, last: number): Bounded<Excerpt> => ({
    items: [excerptOfLines(source, first, last, budget)],
    omitted: 0,
  });
  if (!target.item && (target.endLine || !target.line)) return only(line, target.endLine ?? source.lines.length);

  const parsed = target.item ? await sources.parse(source) : await tryParse(sources, source.file);
  const around = parsed && !target.item ? itemAround(parsed.items, line) : undefined;
  const found = parsed && target.item ? selectItems(source.file, parsed, target.item) : around ? [around] : [];
  if (found.length === 0) return only(Math.max(1, line - LINES_AROUND), line + LINES_AROUND);
  const items: Excerpt[] = [];
  let left = budget;
  for (const item of found) {
    if (items.length > 0 && left < 200) break;
    const excerpt = excerptOf(source, item, left, parsed?.inline?.[parsed.items.indexOf(item)]);
    items.push({
      ...excerpt,
      ...(parsed?.errorLine && parsed.errorLine <= item.endLine + 1 && { errorLine: parsed.errorLine }),
    });
    left -= Buffer.byteLength(excerpt.text);
  }
  return { items, omitted: found.length - items.length };
}
