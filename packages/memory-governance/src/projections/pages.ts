import { byteLength, fitLines, hashOf, oneLine, plural } from "@x/core/internal";
import { byImportance, topicsOf } from "../recall/importance.ts";
import { KINDS, type Kind, type MemoryRecord, shortId } from "../record/record.ts";
import { qualifiersOf } from "../render/lines.ts";
import type { BlockLine } from "./block.ts";

export const HEADINGS: Record<Kind, string> = {
  preference: "Preferences",
  knowledge: "Knowledge",
  failure_shield: "Failures to avoid",
  workflow: "Workflows",
  instruction: "Instructions",
  correction: "Corrections",
  project_state: "Project state",
  limitation: "Limitations",
};
const WORKBOOK_KINDS: readonly Kind[] = ["project_state", "limitation", "failure_shield"];
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", "!": "&#33;" };

/** Text that can open no tag, comment or image in Markdown. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/<(?![\s\d=])|&(?=#?\w+;)|!(?=\[)/g, (char) => ESCAPES[char] ?? char);
}

export function unescapeMarkdown(text: string): string {
  return text.replace(
    /&(?:amp|lt|#33);/g,
    (entity) => Object.keys(ESCAPES).find((char) => ESCAPES[char] === entity) ?? entity,
  );
}

/** A file name for a topic in any script that is safe, and its own, on every system. */
export function topicFileName(topic: string): string {
  const slug = [...topic.toLowerCase().replace(/[^\p{L}\p{N}\p{M}]+/gu, "-")]
    .slice(0, 40)
    .join("")
    .replace(/^-|-$/g, "");
  // Some file systems treat different accents or cases as one name, and Windows keeps a few names for devices.
  const plain = slug === topic && /^[a-z0-9-]+$/.test(slug) && !/^(?:con|prn|aux|nul|com\d|lpt\d)$/.test(slug);
  return `${plain ? slug : `${slug || "topic"}_${hashOf(topic, 8)}`}.md`;
}

const plain = (...texts: string[]): BlockLine[] => texts.map((text) => ({ text }));

function entry(record: MemoryRecord, ...extras: string[]): BlockLine {
  const id = shortId(record.id);
  const notes = [...extras, ...qualifiersOf(record)].join("; ");
  return { id, text: `- ${escapeMarkdown(record.claim)} [${id}]${notes && ` (${escapeMarkdown(notes)})`}` };
}

/** Records under a heading for each kind. */
export function sections(
  records: readonly MemoryRecord[],
  line: (record: MemoryRecord) => BlockLine = entry,
): BlockLine[] {
  return KINDS.flatMap((kind) => {
    const lines = records.filter((record) => record.kind === kind).map((record) => line(record));
    return lines.length > 0 ? [...plain("", `## ${HEADINGS[kind]}`, ""), ...lines] : [];
  });
}

function leading(records: readonly MemoryRecord[], count: number, bytes: number): MemoryRecord[] {
  const short = records.slice(0, count).filter((record) => byteLength(entry(record).text) < bytes / 2);
  const lines = short.map((record) => entry(record).text);
  return short.slice(0, fitLines(lines, bytes).items.length);
}

function overview(title: string, ranked: readonly MemoryRecord[], count: number, bytes: number): BlockLine[] {
  const shown = leading(ranked, count, bytes);
  const topics = topicsOf(ranked);
  const links = topics.map(
    ([topic, size]) => `- ${escapeMarkdown(topic)}: \`topics/${topicFileName(topic)}\`, ${size}`,
  );
  const listed = fitLines(links.slice(0, 30), 3000).items;
  const rest = topics.length - listed.length;
  return [
    ...plain(`# ${title}`, "", `${shown.length} of ${plural(ranked.length, "record")}. The topic files hold them all.`),
    ...sections(shown),
    ...plain("", "## Topics", "", ...listed, ...(rest > 0 ? [`- ${rest} more in \`topics/\``] : [])),
  ];
}

/** A file of a memory folder: the records that it depends on, and how to draw its block. */
export interface Page {
  records: readonly MemoryRecord[];
  draw(): BlockLine[];
}

/** A memory folder's files, by path. With no records there are none. */
export function pagesOf(records: readonly MemoryRecord[]): Map<string, Page> {
  if (records.length === 0) return new Map();
  const ranked = byImportance(records);
  const topics = new Map<string, MemoryRecord[]>(records.map(({ topic }) => [topic, []]));
  for (const record of ranked) topics.get(record.topic)?.push(record);
  return new Map([
    ["MEMORY.md", { records, draw: () => overview("Memory", ranked, 130, 17_000) }],
    ["memory_summary.md", { records, draw: () => overview("Memory summary", ranked, 15, 3000) }],
    ...[...topics].map(([topic, members]): [string, Page] => [
      `topics/${topicFileName(topic)}`,
      { records: members, draw: () => [...plain(`# ${escapeMarkdown(topic)}`), ...sections(members)] },
    ]),
  ]);
}

/** The workbook's block. Each entry gives its own date and the code that it is about. */
export function workbookOf(records: readonly MemoryRecord[]): BlockLine[] {
  const entries = byImportance(records.filter(({ kind }) => WORKBOOK_KINDS.includes(kind)));
  const dated = (record: MemoryRecord): BlockLine =>
    entry(record, `as of ${record.updatedAt.slice(0, 10)}`, ...record.anchors.map(({ target }) => `see ${target}`));
  return entries.length > 0 ? [...plain("# Agent workbook"), ...sections(entries, dated)] : [];
}
