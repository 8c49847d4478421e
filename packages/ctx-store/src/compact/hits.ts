// Search hits, as grep prints them, with each file named once.
import { plural } from "@x/core/internal";
import { commonFolder } from "./folders.ts";

/** `FILE:12:text`. A file has a folder or an extension, which tells it from a time or a label. */
const HIT = /^((?:[A-Z]:)?[^\s:]*(?:\/|\.[A-Za-z])[^\s:]*):(\d+:.*)$/s;
const FEWEST_HITS = 4;

interface Group {
  /** Missing for lines that are not hits, which stay where they stand. */
  file?: string;
  lines: string[];
}

/** A line of context is `FILE-12-text`. A file's name may hold dashes, so only one that has a hit is believed. */
function contextLine(line: string, files: ReadonlySet<string>): [file: string, rest: string] | undefined {
  for (const { index } of line.slice(0, 400).matchAll(/-(?=\d+-)/g)) {
    if (files.has(line.slice(0, index))) return [line.slice(0, index), line.slice(index + 1)];
  }
  return undefined;
}

function groupHits(lines: readonly string[]): Group[] | undefined {
  const hits = lines.map((line) => HIT.exec(line));
  const files = new Set(hits.flatMap((hit) => hit?.[1] ?? []));
  const groups: Group[] = [];
  let placed = 0;
  for (const [at, line] of lines.entries()) {
    const [file, rest = line] = hits[at]?.slice(1) ?? contextLine(line, files) ?? [];
    const last = groups.at(-1);
    if (file) placed += 1;
    // The numbers already show where a run of context breaks off.
    if (line === "--" && last?.file) placed += 1;
    else if (last && last.file === file) last.lines.push(rest);
    else groups.push({ file, lines: [rest] });
  }
  return placed >= Math.max(FEWEST_HITS, lines.length / 2) ? groups : undefined;
}

function render(groups: readonly Group[], linesPerFile: number): string {
  const folder = commonFolder(groups.flatMap(({ file }) => file ?? []));
  const rows = groups.flatMap(({ file, lines }, at) => {
    // A blank line keeps what follows from seeming to stand in the file above.
    if (!file) return at > 0 && lines[0] ? ["", ...lines] : lines;
    const name = file.slice(folder.length);
    if (lines.length === 1) return [`${name}:${lines[0]}`];
    const left = lines.length - linesPerFile;
    return left > 1 ? [name, ...lines.slice(0, linesPerFile), `[${plural(left, "more line")}]`] : [name, ...lines];
  });
  return [...(folder ? [`In ${folder}`] : []), ...rows].join("\n");
}

/** Hits under their files. Over `budget` characters, every file stays, and those with the most lines lose their last. */
export function compactHits(lines: readonly string[], budget: number): { text: string; whole: boolean } | undefined {
  const groups = groupHits(lines);
  if (!groups) return undefined;
  const all = render(groups, Infinity);
  let text = all;
  let linesPerFile = groups.reduce((most, group) => Math.max(most, group.lines.length), 0);
  while (text.length > budget && linesPerFile > FEWEST_HITS) {
    linesPerFile = Math.floor(linesPerFile * 0.75);
    text = render(groups, linesPerFile);
  }
  return { text, whole: text === all };
}
