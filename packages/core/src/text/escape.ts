const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** Text made safe between the tags of an HTML page. */
export function escapeText(text: string): string {
  return text.replace(/[&<>]/g, (char) => ENTITIES[char] ?? char);
}

/** Text for a block that a model reads. It stays as written, but cannot open or close one of our own tags. */
export function escapeOwnTags(text: string): string {
  return text.replace(/<([\s/]{0,16}waymark-[\w-]*)(>?)/gi, (_, name, end) => `&lt;${name}${end && "&gt;"}`);
}

/** Text made safe inside a quoted attribute, and so anywhere in markup. */
export function escapeAttribute(text: string): string {
  return text.replace(/[&<>"']/g, (char) => ENTITIES[char] ?? char);
}

const TERMINAL_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]{0,4096}(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]/g;
// C0 and C1 controls but tab and newline, bidi overrides and isolates, and invisible tag characters.
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]|\udb40[\udc00-\udc7f]/g;

/** Text without terminal sequences, control characters or bidi controls. Tabs and newlines stay. */
export function stripControls(text: string): string {
  return text.replace(TERMINAL_SEQUENCE, "").replace(CONTROL, "");
}

/** Text on one line, with no controls and single spaces. */
export function oneLine(text: string): string {
  return stripControls(text.replace(/\s+/g, " ")).trim();
}

/** One word for a POSIX shell, quoted only if it needs to be. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A regular expression's source that matches exactly `text`. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
