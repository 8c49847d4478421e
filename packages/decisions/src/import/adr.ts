import { type Block, fieldsOf, type Markdown } from "@x/core/documents";
import { oneLine } from "@x/core/internal";
import { relationsIn, statusIn } from "./standing.ts";
import type { Draft } from "./types.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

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

/** A field from the front matter, from a `Name: value` line or a table above the first section, or from its own section. */
function field(document: Markdown, name: string): string | undefined {
  const label = new RegExp(`^\\*{0,2}${name}\\*{0,2}:\\*{0,2}(.+)|^\\|[ *]*${name}[ *:]*\\|([^|\\n]*)`, "im");
  const opening = document.blocks.filter(({ under }) => under.every(({ level }) => level === 1));
  const own = section(document, new RegExp(`^${name}$`, "i")).filter(({ type }) => type !== "heading");
  const labelled = opening.flatMap(({ text }) => label.exec(text)?.slice(1).find(Boolean) ?? []);
  const given = document.frontMatter.texts(name).join(", ") || labelled[0];
  return (given ?? own.map(({ text }) => text).join("\n")).trim() || undefined;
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
  const [firstChange] = section(document, /^change ?log$/i);
  const at = dateOf(date ?? /^\W*[\d/.-]{8,10}/.exec(firstChange?.text ?? "")?.[0] ?? "");
  if (date && !at)
    warn(`its date, "${oneLine(date).slice(0, 40)}", is not clear, so today's is used; write it as YYYY-MM-DD`);
  const links = [
    status ?? "",
    ...section(document, /^(?:links|more information)$/i).map(({ text }) => text),
    ...["supersedes", "superseded by"].map((name) => `${name} ${field(document, name) ?? ""}`),
  ];
  return {
    title,
    at,
    status: statusIn(status ?? ""),
    ...relationsIn(links),
    maker: field(document, "decision-makers") === "an agent" ? "agent" : "human",
  };
}
