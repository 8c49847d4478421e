// The options that a record weighed, in the many shapes that people give them.
import type { Block } from "@x/core/documents";
import type { Choice } from "../record/decision.ts";
import { textOf } from "./adr.ts";
import { unlinked } from "./standing.ts";

const NONE = /^\W*(?:none|n\/a|tbd|todo|no (?:other |real |viable )?(?:alternatives?|options?))\b[^\n]{0,80}$/i;
const NAMED = /^\*\*(.{1,160}?)[:.]?\*\*\s*[:—–-]?\s*(.+)|^([^\n:.]{1,80}?)(?::| [—–-]) (.+)/s;
const VERDICT = /^\W*(good|bad|pro|con)s?\b\W*(?:because\s*)?(.+)/is;

/** What was said of an option that was not taken counts against it, unless it is marked as a point in its favour. */
function withReasons(text: string, blocks: readonly Block[]): Choice {
  const choice: Choice = { text: unlinked(text).trim(), pros: [], cons: [] };
  let isFor = false;
  for (const block of blocks) {
    const label = /^\W*(?:(pros|advantages|benefits|positive)|cons|disadvantages|drawbacks|negative)\W*$/i.exec(
      block.text,
    );
    if (label) isFor = Boolean(label[1]);
    if (label || block.type === "heading") continue;
    const [, verdict, reason = block.text] = VERDICT.exec(block.text) ?? [];
    const favours = verdict ? /^(?:good|pro)/i.test(verdict) : isFor;
    (favours ? choice.pros : choice.cons).push(reason);
  }
  return choice;
}

function fromItem(block: Block): Choice {
  const [, bold, afterBold, plain, afterPlain] = NAMED.exec(block.text) ?? [];
  const name = bold ?? plain;
  const reason = afterBold ?? afterPlain;
  return name && reason ? withReasons(name, [{ ...block, text: reason }]) : withReasons(block.text, []);
}

/** A section's options: its subheadings, or else its list, or else all of its prose as one. */
export function alternativesIn(section: readonly Block[]): Choice[] {
  const blocks = section.filter(({ text }) => !text.startsWith(">") && !NONE.test(text));
  const headings = blocks.filter(({ type }) => type === "heading");
  const depth = Math.min(...headings.map(({ under }) => under.length));
  const named = headings.filter(({ under }) => under.length === depth);
  if (named.length > 0) {
    const below = (heading: Block): Block[] =>
      blocks.filter((block) => block !== heading && block.under[depth - 1] === heading.under[depth - 1]);
    return named.map((heading) => withReasons(heading.text, below(heading)));
  }
  const items = blocks.filter(({ type }) => type === "item");
  // A list after more than a line that leads into it is part of an argument, and not a list of options.
  const isList = items.length > 0 && blocks.length - items.length <= 2;
  if (isList) return items.map(fromItem);
  return blocks.length > 0 ? [withReasons(textOf(blocks), [])] : [];
}
