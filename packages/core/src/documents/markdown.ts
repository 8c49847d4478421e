import MarkdownIt from "markdown-it";
import { parseDocument } from "yaml";
import { type Fields, fieldsOf } from "./entries.ts";

/** A heading, a paragraph, one item of a list with all that is nested in it, or code, a table or a quotation. */
export interface Block {
  type: "heading" | "paragraph" | "item" | "other";
  /** Its Markdown, without the bullet or the heading's marks. Wrapped prose is on one line. */
  text: string;
  /** From 1. */
  line: number;
  /** The headings that it lies under, outermost first. A heading's own is the last. */
  under: Array<{ level: number; text: string }>;
}

/** A Markdown file, less its comments. */
export interface Markdown {
  frontMatter: Fields;
  blocks: Block[];
}

const FRONT_MATTER =
  /^\s*---[ \t]*\n((?:[ \t]*(?:#.*)?\n){0,20}["']?[\w-]+["']? ?:[\s\S]{0,16384}?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

let parser: MarkdownIt | undefined;

function blockParser(): MarkdownIt {
  parser ??= new MarkdownIt({ html: true }).disable(["inline", "text_join"]);
  return parser;
}

function parseFrontMatter(text: string): unknown {
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false, logLevel: "silent" });
  try {
    if (document.errors.length === 0) return document.toJS();
  } catch {
    // An alias with no anchor, which is how YAML reads a value that starts with `*`.
  }
  // People write `status: superseded by [x](y): why`, which is not YAML and is plain enough.
  const pairs = [...text.matchAll(/^[ \t]*([\w-]+):(.*)$/gm)];
  return Object.fromEntries(pairs.map(([, key, value = ""]) => [key, value.trim().replace(/^(["'])(.*)\1$/, "$2")]));
}

function itemText([first = "", ...rest]: string[]): string {
  const bullet = /^\s*(?:[-*+]|\d+[.)])\s*/.exec(first)?.[0] ?? "";
  const indent = new RegExp(`^(?:\\t| {1,${bullet.length}})`);
  return [first.slice(bullet.length), ...rest.map((line) => line.replace(indent, ""))].join("\n");
}

/** Splits Markdown into its top-level blocks. */
export function parseMarkdown(given: string): Markdown {
  const text = given.replace(/[\u00a0\u202f]/g, " ").replace(/[\u200b\ufeff]/g, "");
  const [head = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const body = (head.replace(/[^\n]/g, "") + text.slice(head.length)).replace(/^([ \t]*)•[ \t]/gm, "$1- ");
  const lines = body.split("\n").map((line) => line.trimEnd());
  const tokens = blockParser().parse(body, {});
  const blocks: Block[] = [];
  let under: Block["under"] = [];
  for (const [at, { type, level, map, tag }] of tokens.entries()) {
    const isItem = type === "list_item_open" && level === 1;
    if (!map || type === "hr" || type.endsWith("list_open") || (level > 0 && !isItem)) continue;
    const own = lines.slice(...map);
    const isProse = type === "paragraph_open" || (isItem && isOneParagraph(tokens.slice(at + 1, at + 5)));
    const source = type === "heading_open" ? (tokens[at + 1]?.content ?? "") : isItem ? itemText(own) : own.join("\n");
    const shown = type === "html_block" ? source.replace(/<!--[\s\S]*?(?:-->|$)/g, "") : source;
    const block = { text: (isProse ? unwrap(shown) : shown).trim(), line: map[0] + 1 };
    if (type === "heading_open") {
      const depth = Number(tag.slice(1));
      under = [...under.filter((outer) => outer.level < depth), { level: depth, text: block.text }];
    }
    const kind = type === "heading_open" ? "heading" : isItem ? "item" : isProse ? "paragraph" : "other";
    if (block.text) blocks.push({ type: kind, ...block, under });
  }
  return { frontMatter: fieldsOf(yaml && parseFrontMatter(yaml)), blocks };
}

function isOneParagraph(tokens: ReadonlyArray<{ type: string }>): boolean {
  return tokens[0]?.type === "paragraph_open" && tokens[3]?.type === "list_item_close";
}

/** Joins wrapped lines. One that opens with a label, such as `Date:` or `**Why:**`, was meant to stand alone. */
function unwrap(text: string): string {
  const lines = text.split("\n").map((line) => line.trim());
  const isLabelled = (line: string): boolean => /^\*{0,2}[A-Za-z][\w -]{0,24}\*{0,2}:\*{0,2} /.test(line);
  return lines.map((line, at) => (at === 0 ? line : `${isLabelled(line) ? "\n" : " "}${line}`)).join("");
}
