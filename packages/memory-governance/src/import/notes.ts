import { type Block, type Markdown, parseMarkdown } from "@x/core/documents";
import { byteLength, clip, describeError } from "@x/core/internal";
import { isForbiddingHeading } from "../english/questions.ts";
import { withoutOurBlocks } from "../learn/injected.ts";
import { blankBlock } from "../projections/block.ts";
import type { Kind, Proposal } from "../record/record.ts";
import type { Reading } from "./reading.ts";

/** Up to this size, what belongs together stays one claim. */
export const WHOLE_BYTES = 2048;

/** Something in a Markdown file that can stand on its own. */
export interface Note {
  text: string;
  line: number;
  under: Block["under"];
}

const EXPLAINS = /^\*{0,2}(?:why|how to apply)\*{0,2}:/i;
const SAYS_NOTHING =
  /^(?:(?:agent|auto|project|user|my|general|key|important|other|current|known|reusable|stable|long-term)\s+)*(?:memory|memories|notes?|index|workbook|preferences?|knowledge|facts?|rules?|instructions?|conventions?|corrections?|feedback|learnings?|lessons(?: learned)?|tips|general|misc|overview|state|status|limitations?|workflows?|profile|project|user|references?)$/i;
// A line that holds a place, or only points at the file beside it.
const PLACEHOLDER =
  /^[_*(]{0,3}(?:none|n\/a|tbd|todo|empty)(?: yet)?[_*).]{0,4}$|^\[[^\]]*\]\([\w.-]+\.md\)$|^@[\w./-]+$/i;
const KIND_OF_HEADING: ReadonlyArray<[RegExp, Kind]> = [
  [/preference/i, "preference"],
  [/limitation|known issue/i, "limitation"],
  [/failure|pitfall|gotcha|mistake/i, "failure_shield"],
  [/correction|feedback/i, "correction"],
  [/workflow/i, "workflow"],
  [/^(?:(?:project|current) )?(?:state|status)$/i, "project_state"],
];

export function joinBlocks(blocks: readonly Block[]): string {
  return blocks.map(({ type, text }) => (type === "item" ? `- ${text.replaceAll("\n", "\n  ")}` : text)).join("\n");
}

const FENCE_OR_TAG = /^(```|~~~)[\s\S]*?^\1|^<(\/?)([\w-]+)>[ \t]*$/gm;
const HTML_TAG = /^(?:details|summary|div|p|br|center)$/i;

/** Rules are often grouped between tags on lines of their own, which serve as headings. */
function withTagsAsHeadings(text: string): string {
  return text.replace(FENCE_OR_TAG, (whole, fence, slash, name) => {
    if (fence) return whole;
    return `###### ${slash || HTML_TAG.test(name) ? "" : name.replace(/[_-]/g, " ")}`;
  });
}

/** A file's Markdown without what Waymark wrote in it, or `undefined` if that cannot be told apart. */
export function readMarkdown({ files }: Reading, file: string, text = files.text(file) ?? ""): Markdown | undefined {
  try {
    return parseMarkdown(withTagsAsHeadings(withoutOurBlocks(blankBlock(text))));
  } catch (error) {
    files.report(file, describeError(error));
    return undefined;
  }
}

/** Each item and paragraph is a note. Code and explanations stay with what they follow, and a list with its lead. */
export function notesOf(blocks: readonly Block[]): Note[] {
  const groups: Array<[Block, ...Block[]]> = [];
  for (const block of blocks.filter(({ type }) => type !== "heading")) {
    const group = groups.at(-1);
    const first = group?.[0];
    const last = group?.at(-1);
    const isLead = (one: Block | undefined): boolean => one?.type === "paragraph" && /:\*{0,2}$/.test(one.text);
    const follows =
      block.type === "other" || EXPLAINS.test(block.text) || isLead(last) || (isLead(first) && block.type === "item");
    if (group && follows && first?.under === block.under) group.push(block);
    else groups.push([block]);
  }
  return groups.flatMap(([{ text: lead, line, under }, ...rest]) => {
    const text = rest.length > 0 ? `${lead}\n${joinBlocks(rest)}` : lead;
    return byteLength(text) > WHOLE_BYTES && lead.length < WHOLE_BYTES && rest[0]?.type === "item"
      ? notesOf(rest).map((note) => ({ ...note, text: `${lead} ${note.text}` }))
      : [{ text, line, under }];
  });
}

export function kindUnder(under: Block["under"]): Kind | undefined {
  return under.flatMap(({ text }) => KIND_OF_HEADING.find(([words]) => words.test(text))?.[1] ?? []).at(-1);
}

/** Adds each note as a claim, after its headings: "push to main" under "Never" means nothing good without them. */
export function addNotes(
  reading: Reading,
  file: string,
  blocks: readonly Block[],
  details: Partial<Proposal> = {},
): void {
  const hasOneTitle = blocks.filter(({ type, under }) => type === "heading" && under.at(-1)?.level === 1).length < 2;
  for (const { text, line, under } of notesOf(blocks)) {
    if (!/[\p{L}\p{N}]/u.test(text) || PLACEHOLDER.test(text)) continue;
    const headings = under
      .filter((heading) => heading.level > 1 || !hasOneTitle || isForbiddingHeading(heading.text))
      .map((heading) => clip(heading.text, 400).replace(/:$/, ""))
      .filter((heading) => heading && !SAYS_NOTHING.test(heading));
    const said = text.replace(/^\[ \] /, "");
    const claim = headings.length > 0 ? `${headings.join(" / ")}: ${said}` : said;
    reading.add(file, line, { ...details, kind: kindUnder(under) ?? details.kind, claim });
  }
}
