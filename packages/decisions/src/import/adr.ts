import { oneLine } from "@x/core";
import { type Block, fieldsOf, type Markdown } from "@x/core/documents";
import type { Draft } from "./types.ts";

const LINK = /\[[^\]\n]{0,300}\]\(([^)\s#]{1,300})[^)\n]{0,100}\)|\bADR[- ]?(\d+)/gi;
const RELATION = /(super[sc]ed(?:es|ed by)|amend(?:s|ed by)|relate[sd] to)/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

export const unlinked = (text: string): string => text.replace(/\[([^\]\n]{0,300})\]\([^)\n]{0,400}\)/g, "$1");
const plain = (heading: string): string =>
  heading
    .slice(0, 200)
    .replace(/[*_:]|<!--.*-->|^\d+[.)]\s/g, "")
    .trim();

/** The blocks under a heading, less the heading itself. */
export function section({ blocks }: Markdown, name: RegExp): Block[] {
  const start = blocks.find(
    ({ type, text, under }) => type === "heading" && under.length > 0 && name.test(plain(text)),
  );
  const heading = start?.under.at(-1);
  return heading ? blocks.filter((block) => block !== start && block.under.includes(heading)) : [];
}

export function textOf(blocks: readonly Block[]): string {
  const gap = (block: Block, at: number): string =>
    at === 0 ? "" : block.type === "item" && blocks[at - 1]?.type === "item" ? "\n" : "\n\n";
  return blocks.map((block, at) => `${gap(block, at)}${block.type === "item" ? "- " : ""}${block.text}`).join("");
}

/** A field from the front matter, from a `Name: value` line above the first section, or from a section of its own. */
function field(document: Markdown, name: string): string | undefined {
  const label = new RegExp(`^\\*{0,2}${name}\\*{0,2}:\\*{0,2}(.+)`, "im");
  const opening = document.blocks.filter(({ under }) => under.every(({ level }) => level === 1));
  const own = section(document, new RegExp(`^${name}$`, "i")).map(({ text }) => text);
  const given =
    document.frontMatter.texts(name).join(", ") || opening.flatMap(({ text }) => label.exec(text)?.[1] ?? [])[0];
  return (given ?? own.join("\n")).trim() || undefined;
}

/** ISO time, if the date can be read only one way. */
function dateOf(text: string): string | undefined {
  const iso = (year = "", month = "", day = ""): string | undefined =>
    fieldsOf({ at: `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}` }).time("at");
  const [, year, month, day] = /\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/.exec(text) ?? [];
  if (year) return iso(year, month, day);
  const named = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  if (named > 0) return iso(/\b\d{4}\b/.exec(text)?.[0], String(named), /\b(\d\d?)(?:st|nd|rd|th)?\b/.exec(text)?.[1]);
  const [, a = "", b = "", last] = /\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b/.exec(text) ?? [];
  return Number(a) > 12 || Number(a) === Number(b) ? iso(last, b, a) : Number(b) > 12 ? iso(last, a, b) : undefined;
}

/** The files or numbers that follow a relation, up to the next one. */
function related(lines: readonly string[], relation: RegExp): string[] {
  return lines.flatMap((line) =>
    line
      .split(RELATION)
      .flatMap((part, at, parts) =>
        at % 2 === 0 && relation.test(parts[at - 1] ?? "")
          ? [...part.matchAll(LINK)].map(([, file, number]) => file ?? number ?? "")
          : [],
      ),
  );
}

/** In a dated list, the last status is the present one. */
function statusOf(text: string): string {
  const words = /\b(?:proposed|draft|accepted|approved|rejected|deprecated|super[sc]eded)\b[^\n]*/gi;
  const bare = unlinked(text).replace(/[*_`]/g, "");
  const whole = bare
    .split("\n")
    .flatMap((line) => line.replace(/(?:super[sc]edes|amend(?:s|ed by)) .*/i, "").match(words) ?? []);
  const last = whole.at(-1) ?? bare;
  return oneLine(/\bsuper[sc]eded by .*/i.exec(last)?.[0] ?? last).slice(0, 200);
}

/** What MADR and Nygard records have in common. */
export function headOf(
  document: Markdown,
  warn: (problem: string) => void,
): Pick<Draft, "title" | "at" | "status" | "supersedes" | "supersededBy" | "maker"> {
  const heading = document.blocks.find(({ type, under }) => type === "heading" && under[0]?.level === 1)?.text;
  const title = (heading ?? document.frontMatter.text("title"))?.replace(
    /^(?:ADR[- ]?\d+\s*[.:–—-]?|\d+\s*[.:])\s+/i,
    "",
  );
  const status = field(document, "status");
  const date = field(document, "date");
  const at = date && dateOf(date);
  if (date && !at)
    warn(`its date, "${oneLine(date).slice(0, 40)}", is not clear, so today's is used; write it as YYYY-MM-DD`);
  const links = [status ?? "", ...section(document, /^(?:links|more information)$/i).map(({ text }) => text)];
  return {
    title,
    at,
    status: (status && statusOf(status)) || undefined,
    supersedes: related(links, /^super[sc]edes/i),
    supersededBy: related(links, /^super[sc]eded/i),
    maker: field(document, "decision-makers") === "an agent" ? "agent" : "human",
  };
}
