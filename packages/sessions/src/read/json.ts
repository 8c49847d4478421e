/** A JSON object of which nothing is assumed, since hosts change their formats without notice. */
export type Json = Record<string, unknown>;

export function objectOf(value: unknown): Json {
  return typeof value === "object" && value !== null ? (value as Json) : {};
}

export function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

export const countOf = (value: unknown): number => Math.max(0, Number(value) || 0);

export const numberOf = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

/** The blocks of a message's content, which may be a plain string. */
export function blocksOf(content: unknown): Json[] {
  return Array.isArray(content) ? content.map(objectOf) : [{ type: "text", text: content }];
}

export function parseLine(bytes: Buffer | undefined): Json | undefined {
  try {
    const value: unknown = bytes && JSON.parse(bytes.toString().trim());
    return typeof value === "object" && value !== null ? (value as Json) : undefined;
  } catch {
    return undefined;
  }
}

/** The text of a message's content, which is a string or a list of blocks. Images and reasoning are left out. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return stringOf(content);
  const blocks = content.map(objectOf).filter((block) => /text$/i.test(stringOf(block.type)));
  return blocks.map((block) => stringOf(block.text)).join("\n");
}

export function isoTime(value: unknown): string | undefined {
  const time = new Date(typeof value === "number" ? value : stringOf(value));
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}
