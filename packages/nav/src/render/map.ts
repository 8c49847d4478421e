import { clip, plural, stripControls } from "@x/core/internal";
import type { MappedSymbol, RepositoryMap } from "../graph/map.ts";
import { renderHint } from "../hints.ts";
import { brief, fit, type RenderOptions } from "./fit.ts";

/** The line that lists the largest folders. */
export function folderLine(folders: RepositoryMap["folders"]): string {
  return folders.length > 1 ? `Code files: ${folders.map(({ folder, files }) => `${folder} ${files}`).join(", ")}` : "";
}

/** One definition's line. A member also names its owner, which may not be on the map. */
export function symbolLine({ path, line, signature }: MappedSymbol): string {
  const owner = path.slice(0, Math.max(0, path.lastIndexOf("::")));
  return ` ${line} ${owner && !signature.includes(owner) ? `${owner}: ` : ""}${brief(signature)}`;
}

/** What the map leaves out. */
export function mapFooter(
  { omitted, skippedFiles, pendingFiles, unmatchedFocus }: RepositoryMap,
  options: RenderOptions = {},
): string {
  const notes = [
    omitted > 0 && `${plural(omitted, "more file")}; ${renderHint({ kind: "nav.more-of-map" }, options)}`,
    skippedFiles > 0 && `${skippedFiles} too large or minified`,
    pendingFiles > 0 && `incomplete: ${pendingFiles} not read yet, so ask again`,
    unmatchedFocus.length > 0 && `nothing matches the focus ${clip(unmatchedFocus.join(", "), 100)}`,
  ].filter(Boolean);
  return notes.length > 0 ? `[${notes.join("; ")}]` : "";
}

/** A map as text. It is already fitted to the budget that it was made with. */
export function renderMap(map: RepositoryMap, options: RenderOptions = {}): string {
  if (map.items.length + map.omitted === 0) return "There is no code in a supported language here.";
  const lines = [
    folderLine(map.folders),
    ...map.items.flatMap(({ file, symbols }) => [file, ...symbols.map(symbolLine)]),
  ].filter(Boolean);
  const footer = mapFooter(map, options);
  return options.budget === undefined
    ? stripControls([...lines, footer].join("\n").trimEnd())
    : fit(lines, [footer.slice(1, -1)], options);
}
