import { WaymarkError } from "@x/core";

/** A line that we write. `id` names the record that it shows. */
export interface BlockLine {
  text: string;
  id?: string;
}

/** What a person did inside a block since we wrote it. */
export interface BlockEdits {
  /** Entries that we did not write, each on one line. */
  written: string[];
  /** The ids of records whose lines are no longer as we wrote them. */
  missing: string[];
}

const BEGIN = "<!-- waymark:begin. Generated; an edit in this block goes to the memory inbox. -->";
const MARKER = /^[^\S\n]*<!--\s?waymark:(begin|end)\b([^<>]*)-->[^\S\n]*$/gm;

/** FNV-1a of a line's words, so that re-wrapping or a change of bullet is no edit. */
function fingerprint(line: string): string {
  const text = line.replace(/^\s*[-*+]\s/, "").replace(/[\s\\]+/g, "");
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

interface Parts {
  before: string;
  body: string;
  manifest: string;
  after: string;
}

function split(text: string): Parts | undefined {
  const [begin, end, ...others] = text.matchAll(MARKER);
  if (!begin && !/^[^\S\n]*<!--\s?waymark:/m.test(text)) return undefined;
  if (begin?.[1] !== "begin" || end?.[1] !== "end" || others.length > 0) {
    throw new WaymarkError("corrupt", "its waymark:begin and waymark:end markers are not one pair");
  }
  return {
    before: text.slice(0, begin.index),
    body: text.slice(begin.index + begin[0].length, end.index),
    manifest: end[2] ?? "",
    after: text.slice(end.index + end[0].length),
  };
}

/** The text outside the block, or `undefined` if there is no block. Throws `corrupt` if the markers are damaged. */
export function outsideBlock(text: string): string | undefined {
  const parts = split(text);
  return parts && parts.before + parts.after;
}

/** The text with empty lines in place of the block. Throws `corrupt` if the markers are damaged. */
export function blankBlock(text: string): string {
  const parts = split(text);
  return parts ? `${parts.before}${parts.body.replace(/[^\n]/g, "")}${parts.after}` : text;
}

/** The text with its block replaced, or added at the end. The end marker lists what was written, to tell edits by. */
export function writeBlock(text: string, lines: readonly BlockLine[]): string {
  const manifest = lines.filter((line) => line.text).map(({ text, id }) => `${id ? `${id}:` : ""}${fingerprint(text)}`);
  const block = [BEGIN, "", ...lines.map((line) => line.text), "", `<!-- waymark:end ${manifest.join(" ")} -->`].join(
    "\n",
  );
  const parts = split(text);
  if (parts) return parts.before + block + parts.after;
  return `${text}${text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n"}${block}\n`;
}

/** Compares a block with the list in its end marker. No other state is needed, however old the file is. */
export function readEdits(text: string): BlockEdits {
  const parts = split(text);
  const listed = (parts?.manifest.match(/\S+/g) ?? []).map((item) => item.split(":").reverse() as [string, string?]);
  const ours = new Set(listed.map(([hash]) => hash));
  const seen = new Set<string>();
  const isOurs = (candidate: string): boolean => {
    const hash = fingerprint(candidate);
    return ours.has(hash) && seen.add(hash).has(hash);
  };
  // An entry runs to the next bullet, heading or blank line. If it is not ours as a whole, some of its lines may be.
  const written = (parts?.body.split(/\n\s*\n|\n(?=\s*[-*+#]+\s)/) ?? [])
    .filter((entry) => entry.trim() && !isOurs(entry))
    .map((entry) => entry.split("\n").filter((line) => !isOurs(line)))
    .map((lines) => lines.join(" ").replace(/\s+/g, " ").trim())
    .filter(Boolean);
  return { written, missing: listed.flatMap(([hash, id]) => (id && !seen.has(hash) ? [id] : [])) };
}
