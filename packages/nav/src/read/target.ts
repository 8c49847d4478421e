import { clip, WaymarkError } from "@x/core";
import { distance } from "fastest-levenshtein";
import { holdsLine, type Item, isExtension } from "../item.ts";

const MAX_LISTED = 12;

const dotted = (path: string): string =>
  path
    .normalize()
    .replace(/::|\[(?=\d+\])/g, ".")
    .replace(/(?<=\d)\]/g, "")
    .replace(/^\./, "");
const loose = (path: string): string =>
  dotted(path)
    .toLowerCase()
    .replace(/(?<=^|\.)#+ ?/g, "")
    .replace(/[\s_-]+/g, "");

/** The items that `wanted` names: by whole path before its tail, and exactly before ignoring case and spacing. */
export function matchItems(items: readonly Item[], wanted: string): Item[] {
  for (const form of [(path: string): string => path, dotted, loose]) {
    const key = form(wanted);
    const tail = (form === dotted || form === loose ? "." : "::") + key;
    let found = items.filter(({ path }) => form(path) === key);
    if (found.length === 0) found = items.filter(({ path }) => form(path).endsWith(tail));
    if (found.length > 0) return found.every(isExtension) ? found : found.filter((item) => !isExtension(item));
  }
  // Test runners print a path with ` > `, `/` or spaces between its names.
  const printed = (text: string): string => text.replace(/::|[\s_/>›]+/g, "");
  return items.filter(({ kind, path }) => kind === "test" && printed(path) === printed(wanted));
}

/** Lines that name items as targets, for an error's hint. */
export function listTargets(items: readonly Item[]): string {
  const lines = items
    .slice(0, MAX_LISTED)
    .map((item) => `  ${clip(`${item.file}::${item.path}`, 300)} (${item.kind}, line ${item.line})`);
  return [...lines, ...(items.length > MAX_LISTED ? [`  and ${items.length - MAX_LISTED} more`] : [])].join("\n");
}

/** The items of the one path that `wanted` names; overloads share a path. Throws `ambiguous` or `not-found`. */
export function selectItems(
  file: string,
  { items, errorLine }: { items: Item[]; errorLine?: number },
  wanted: string,
): [Item, ...Item[]] {
  const [first, ...others] = matchItems(items, wanted);
  if (first && others.every(({ path }) => path === first.path)) return [first, ...others];
  if (first) {
    throw new WaymarkError("ambiguous", `"${wanted}" is ambiguous in ${file}.`, {
      hint: `Name one of:\n${listTargets([first, ...others])}`,
    });
  }
  const key = loose(wanted).slice(0, 200);
  const nearest = items
    .map((item) => ({ item, gap: Math.min(distance(key, loose(item.path)), distance(key, loose(item.name)) + 0.5) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, 5);
  const broken = errorLine ? ` It has a syntax error near line ${errorLine}.` : "";
  throw new WaymarkError("not-found", `There is no "${wanted}" in ${file}.${broken}`, {
    hint:
      nearest.length > 0 ? `The nearest:\n${listTargets(nearest.map(({ item }) => item))}` : "The file has no items.",
  });
}

/** The innermost item that holds a line. Of several that start on one line, the outermost. */
export function itemAround(items: readonly Item[], line: number): Item | undefined {
  const around = items.filter((item) => holdsLine(item, line));
  const innermost = around.at(-1);
  return around.find((item) => item.startLine === innermost?.startLine && item.endLine === innermost.endLine);
}
