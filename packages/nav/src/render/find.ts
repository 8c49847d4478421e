import { plural } from "@x/core/internal";
import type { Hit, SearchResult } from "../find/search.ts";
import type { Symbols } from "../find/symbols.ts";
import { renderHint } from "../hints.ts";
import { brief, fit, type RenderOptions, range } from "./fit.ts";
import { excerptLines } from "./read.ts";

/** Definitions as text, each as a target that `show` takes. */
export function renderSymbols(result: Symbols, options: RenderOptions = {}): string {
  const { items, omitted, source, unreadFiles, unparsed } = result;
  const body = source ? excerptLines(source, options) : [];
  if (unparsed) {
    const files = `${plural(unparsed.length, "file")} that could not be parsed in full`;
    body.unshift(`The name is in ${files}, and may be defined there: ${unparsed.slice(0, 3).join(", ")}`);
  } else if (items.length === 0 && omitted === 0)
    body.push(`No definition of that name. ${renderHint({ kind: "nav.no-definition" }, options)}`);
  if (source && !items[0]?.exact) body.unshift("No exact match. The nearest:");
  let similar = Boolean(source) && !items[0]?.exact;
  for (const item of items.slice(source ? 1 : 0)) {
    if (!item.exact && !similar) body.push(body.length > 0 ? "Similar names:" : "No exact match. Similar names:");
    similar ||= !item.exact;
    body.push(`${item.file}::${item.path} ${range(item)}${item.exact || !source ? ` ${brief(item.signature)}` : ""}`);
  }
  const more = [
    omitted && plural(omitted, "more definition"),
    unreadFiles && `${plural(unreadFiles, "unread file")} that may hold more`,
  ].filter(Boolean);
  return fit(
    body,
    [more.length && `${more.join(" and ")}; ${renderHint({ kind: "nav.more-definitions" }, options)}`],
    options,
  );
}

/** Lines grouped under their file and enclosing item. */
export function hitLines(hits: readonly (Omit<Hit, "declaration"> & { column?: number })[]): string[] {
  const files = new Map<string, Map<string, string[]>>();
  for (const { file, line, text, enclosing } of hits) {
    const groups = files.get(file) ?? new Map<string, string[]>();
    const heading = enclosing ? ` ${enclosing.path} ${range(enclosing)}` : "";
    const entry = `${enclosing ? "  " : " "}${line}${text ? `: ${text}` : ""}`;
    if (!groups.get(heading)?.push(entry)) groups.set(heading, [entry]);
    files.set(file, groups);
  }
  return [...files].flatMap(([file, groups]) => [
    file,
    ...[...groups].flatMap(([heading, lines]) => (heading ? [heading, ...lines] : lines)),
  ]);
}

/** Matching lines as text. */
export function renderSearch(
  { items, omitted, files, omittedIn, matchingFiles, problems }: SearchResult,
  options: RenderOptions = {},
): string {
  const unsearched = problems.map((problem) => `not searched: ${problem}`);
  if (matchingFiles && files > 0) {
    const more = `${plural(matchingFiles.omitted, "more file")}; ${renderHint({ kind: "nav.more-matches" }, options)}`;
    const lines = matchingFiles.items.map(({ file, count }) => `${file} ${count}`);
    return fit(lines, [matchingFiles.omitted && more, ...unsearched], options);
  }
  const where = omittedIn.items.map(({ file, count }) => `${file} ${count}`).join(", ");
  const elsewhere = omittedIn.omitted > 0 ? ` and ${plural(omittedIn.omitted, "more file")}` : "";
  return fit(
    [
      files === 0
        ? problems.length > 0
          ? "No matches in what could be searched."
          : "No matches."
        : `${plural(items.length + omitted, "matching line")} in ${plural(files, "file")}`,
      ...hitLines(items),
    ],
    [
      omitted && `${omitted} left out: ${where}${elsewhere}; ${renderHint({ kind: "nav.more-matches" }, options)}`,
      ...unsearched,
    ],
    options,
  );
}
