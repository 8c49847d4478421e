import { type Block, type Entry, parseEntries, parseMarkdown } from "@x/core/documents";
import { HEADINGS, unescapeMarkdown } from "../../projections/pages.ts";
import { isLive, KINDS, type Proposal, type Scope, STATUSES, type Status } from "../../record/record.ts";
import { CONTENT_FIELDS, contentFault, oneOf } from "../../record/shape.ts";
import { addNotes } from "../notes.ts";
import { type Format, OUT_OF_USE, type Reading } from "../reading.ts";

const LINE = /^(.*) \\?\[[mn][a-z0-9]{7}\\?\](?: \((.*)\))?$/s;

const isOwn = ({ fields }: Entry): boolean => fields.text("format") === "waymark-memory";
const kindOf = ({ under }: Block): Proposal["kind"] => KINDS.find((kind) => HEADINGS[kind] === under.at(-1)?.text);
const isOwnLine = (block: Block): boolean =>
  block.type === "item" && Boolean(kindOf(block)) && block.text.length < 32_000 && LINE.test(block.text);
const isWanted = (status: string): boolean => isLive({ status: status as Status }) || status === "candidate";

function faultOf(entry: Entry, content: Proposal, status: string): string | undefined {
  const version = entry.fields.number("v") ?? 1;
  if (!isOwn(entry)) return "this line is not a record of Waymark's";
  if (version > 1) return `this record has export format ${version}, and this release reads up to 1`;
  if (!oneOf(STATUSES)(status)) return `the status "${status}" is not known`;
  return content.claim === undefined ? "this record has no claim" : contentFault(content, true);
}

function readJsonl(reading: Reading, file: string): void {
  for (const entry of reading.entries(file)) {
    const { fields, line } = entry;
    const status = fields.text("status")?.toLowerCase() ?? "active";
    const content = {
      ...Object.fromEntries(CONTENT_FIELDS.map((name) => [name, fields.get(name)])),
      confidence: fields.number("confidence") ?? fields.get("confidence"),
    } as Proposal;
    const fault = faultOf(entry, content, status);
    if (fault) reading.files.report(file, fault, line);
    else if (isWanted(status)) reading.add(file, line, content);
    else reading.skip(OUT_OF_USE);
  }
}

/** Undoes `qualifiersOf`. */
function qualified(notes: string): { status: string; scope: Scope; exceptions: string[]; confidence?: number } {
  const isDoubted = /(?:^|; )low confidence$/.test(notes);
  const [head = "", ...exceptions] = notes.replace(/(?:^|; )low confidence$/, "").split(/(?:^|; )except: /);
  const parts = head.split("; ");
  const status = STATUSES.find((known) => known === parts[0]?.replace(/ note$/, ""));
  const [, all, branch, paths] =
    /^(?:(all projects)|branch (\S+?))?(?:(?:^|, )in (.+))?$/.exec(parts[status ? 1 : 0] ?? "") ?? [];
  const scope: Scope = { level: all ? "global" : branch ? "branch" : "project", branch, paths: paths?.split(", ") };
  return { status: status ?? "active", scope, exceptions, confidence: isDoubted ? 0.4 : undefined };
}

function readMarkdownExport(reading: Reading, file: string, blocks: readonly Block[]): void {
  for (const block of blocks.filter(isOwnLine)) {
    const [, claim = "", notes = ""] = LINE.exec(unescapeMarkdown(block.text.replaceAll("\n", " "))) ?? [];
    const { status, ...details } = qualified(notes);
    if (isWanted(status)) reading.add(file, block.line, { ...details, claim, kind: kindOf(block) });
    else reading.skip(OUT_OF_USE);
  }
  const addedByHand = blocks.filter((block) => !isOwnLine(block));
  addNotes(reading, file, addedByHand);
}

export const waymarkExport: Format = {
  name: "Waymark export",
  locate: () => [],
  recognises: (_, text = "") =>
    (text.includes("waymark-memory") && parseEntries(text).entries.some(isOwn)) ||
    (!/<!--\s?waymark:/.test(text) && parseMarkdown(text).blocks.some(isOwnLine)),
  read(path, reading) {
    const text = reading.files.text(path) ?? "";
    if (parseEntries(text).entries.some(isOwn)) readJsonl(reading, path);
    else readMarkdownExport(reading, path, parseMarkdown(text).blocks);
  },
};
