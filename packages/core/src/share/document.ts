import { WaymarkError } from "../errors.ts";

/** One revision of something that a team shares. A revision is never rewritten, so git has nothing to merge. */
export interface SharedDocument {
  /** The record or decision that this is a revision of. */
  id: string;
  /** The revisions that its writer had seen. */
  replaces: string[];
  /** JSON values. Those that are `undefined` or empty lists are left out. */
  fields: Record<string, unknown>;
  text: string;
}

const VERSION = 1;

function formatField([key, value]: [string, unknown]): string[] {
  if (!Array.isArray(value)) return value === undefined ? [] : [`${key}: ${JSON.stringify(value)}`];
  return value.length === 0 ? [] : [`${key}:`, ...value.map((item) => `  - ${JSON.stringify(item)}`)];
}

/** Markdown under front matter whose values are JSON, which YAML readers also accept. */
export function formatShared({ id, replaces, fields, text }: SharedDocument): string {
  const head = Object.entries({ waymark: VERSION, id, replaces: replaces.toSorted(), ...fields }).flatMap(formatField);
  return ["---", ...head, "---", "", text, ""].join("\n");
}

function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // A person or a formatter may leave a word bare, or change its quotes.
    return /^'.*'$/.test(text) ? text.slice(1, -1).replaceAll("''", "'") : text;
  }
}

/** Reads what `formatShared` wrote, after any ordinary edit. Throws `corrupt` or `newer-format`. */
export function parseShared(content: string): SharedDocument {
  const lines = content.trimStart().split("\n");
  const end = lines.findIndex((line, index) => index > 0 && line.trimEnd() === "---");
  if (lines[0]?.trimEnd() !== "---" || end < 0) throw new WaymarkError("corrupt", "it has no front matter");
  const values = new Map<string, unknown>();
  let list: unknown[] | undefined;
  for (const line of lines.slice(1, end).map((text) => text.trim())) {
    if (!line || line.startsWith("#")) continue;
    const [, key, value] = /^([A-Za-z]+):(.*)$/s.exec(line) ?? [];
    if (key) {
      list = value ? undefined : [];
      values.set(key, list ?? parseValue(value?.trim() ?? ""));
    } else if (list && /^-\s/.test(line)) list.push(parseValue(line.slice(2).trim()));
    else throw new WaymarkError("corrupt", `its front matter has a line that is not a field: ${line.slice(0, 60)}`);
  }
  const { waymark, id, replaces = [], ...fields } = Object.fromEntries(values);
  if (typeof waymark !== "number") throw new WaymarkError("corrupt", "it has no format version");
  if (waymark > VERSION) {
    throw new WaymarkError("newer-format", `it has shared format ${waymark}, and this release reads up to ${VERSION}`);
  }
  if (typeof id !== "string" || !/^[a-z0-9]{8,40}$/.test(id)) throw new WaymarkError("corrupt", "it has no valid id");
  if (!Array.isArray(replaces)) throw new WaymarkError("corrupt", "its replaces field is not a list");
  const text = lines.slice(end + 1).join("\n");
  return { id, replaces: replaces.map(String), fields, text: text.trim() };
}
