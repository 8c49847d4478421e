// A search's hits and a diff's hunks say which file each line is from.
import { type FileKind, kindOfFile } from "./files.ts";

/** A stretch of a text that is a file's own. */
export interface Section {
  /** As the text names it. */
  file: string;
  kind: FileKind;
  start: number;
  end: number;
}

/** `FILE:`, `FILE:12:`, `REVISION:FILE:12:`, or `FILE-12-` for a line beside a hit. */
const HIT =
  /^(?:(?<context>[^\s:]{1,300}?)-\d{1,7}-|(?:[\w~^/.-]{1,60}:(?=[^\s:=]*\.[^\s:=]*:))?(?<file>[^\s:=][^:=\n]{0,300}):(?:\d{1,7}:){0,2})/gm;
const FILE_HEADING = /^(?:diff --git .* b\/|\+\+\+ (?:b\/)?|==> )(?<file>[^\t\n]+?)(?: <==|\t.*)?\r?$/gm;
const MAY_NAME_FILE = /:|-\d|diff --git |\+\+\+ |==> /;

const isWorthMasking = (kind: FileKind): boolean => kind !== "source" && kind !== "mixed";

/** The stretches of a text that come from files of settings, by what its lines or headings say. */
export function sectionsOf(text: string): Section[] {
  if (!MAY_NAME_FILE.test(text)) return [];
  const sections: Section[] = [];
  const kinds = new Map<string, FileKind>();
  for (const { 0: prefix, index, groups = {} } of text.matchAll(HIT)) {
    const file = groups.context ?? groups.file ?? "";
    if (!/[./]|credentials|id_/.test(file)) continue;
    const kind = kinds.get(file) ?? kindOfFile(file);
    kinds.set(file, kind);
    if (!isWorthMasking(kind)) continue;
    const newline = text.indexOf("\n", index);
    sections.push({ file, kind, start: index + prefix.length, end: newline < 0 ? text.length : newline });
  }
  const headings = [...text.matchAll(FILE_HEADING)];
  for (const [at, { 0: line, index, groups }] of headings.entries()) {
    const file = groups?.file ?? "";
    const kind = kindOfFile(file);
    if (isWorthMasking(kind))
      sections.push({ file, kind, start: index + line.length, end: headings[at + 1]?.index ?? text.length });
  }
  return sections;
}
