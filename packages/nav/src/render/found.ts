import { byteLength, plural } from "@x/core/internal";
import { renderHint } from "../hints.ts";
import type { FoundFile, Reason } from "../locate/explain.ts";
import type { Found } from "../locate/find.ts";
import { fit, type RenderOptions, range } from "./fit.ts";

const BUDGET = 1600;

const WORDING: Record<Reason["kind"], (text?: string) => string> = {
  frame: (line) => `line ${line} is named`,
  named: () => "named",
  defines: () => "exact name",
  string: (text) => `"${text}"`,
  words: (text) => text ?? "",
  path: () => "file name",
  "used-by": (file) => `used by ${file?.split("/").pop()}`,
  tested: () => "its tests match",
};

function because(why: Reason[]): string {
  return why.length > 0 ? ` (${why.map(({ kind, text }) => WORDING[kind](text)).join("; ")})` : "";
}

function linesOf({ file, why, items }: FoundFile, most: number): string[] {
  const shown = items.slice(0, most).map((item) => ` ${`${range(item)} ${item.path}`.trim()}${because(item.why)}`);
  return [file + because(why), ...shown];
}

/** Ranked files as text, in about 1.5 KB by default. Lower files lose items first, and then the last files go. */
export function renderFound(found: Found, options: RenderOptions = {}): string {
  const { budget = BUDGET } = options;
  const { items, omitted, files, skippedFiles, pendingFiles, repaired } = found;
  const notesFor = (left: number) => [
    left > 0 && `${plural(left, "weaker match", "weaker matches")}; ${renderHint({ kind: "nav.more-found" }, options)}`,
    skippedFiles > 0 && `not searched: ${plural(skippedFiles, "file")} too large, minified or unreadable`,
    pendingFiles > 0 && `incomplete: ${plural(pendingFiles, "file")} not indexed yet, so ask again`,
    repaired && "the index was damaged, and has been made again",
  ];
  if (items.length + omitted === 0) {
    return fit([`None of those words is in the ${plural(files, "file")} searched.`], notesFor(0), {
      ...options,
      budget,
    });
  }
  const room =
    budget -
    byteLength(
      notesFor(items.length + omitted)
        .filter(Boolean)
        .join("[]\n"),
    ) -
    3;
  const counts = items.map((each) => each.items.length);
  const body = (): string[] => counts.flatMap((most, at) => linesOf(items[at] as FoundFile, most));
  let size = byteLength(body().join("\n"));
  while (size > room && counts.length > 1) {
    const crowded = counts.findLastIndex((count, at) => count > (at < 2 ? 2 : 1));
    const at = crowded < 0 ? counts.length - 1 : crowded;
    const lines = linesOf(items[at] as FoundFile, counts[at] as number);
    size -= byteLength((crowded < 0 ? lines : lines.slice(-1)).join("\n")) + 1;
    if (crowded < 0) counts.pop();
    else counts[at] = (counts[at] as number) - 1;
  }
  return fit(body(), notesFor(omitted + items.length - counts.length), { ...options, budget });
}
