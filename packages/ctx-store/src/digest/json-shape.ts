import { clip, fitLines, maskSecrets, oneLine, plural } from "@x/core/internal";
import { hasMembers, jsonType, parseJson, printJson } from "../data/json.ts";

interface Field {
  depth: number;
  types: Set<string>;
  count: number;
  example?: unknown;
  longest: number;
}

const MAX_FIELDS = 400;
const MAX_DEPTH = 8;

function parseLines(text: string, cut: boolean): unknown[] | undefined {
  const lines = text
    .split("\n")
    .slice(0, cut ? -1 : undefined)
    .filter((line) => line.trim());
  try {
    return lines.length > 1 ? lines.map((line) => parseJson(line)) : undefined;
  } catch {
    return undefined;
  }
}

function collect(fields: Map<string, Field>, path: string, value: unknown, depth: number): void {
  if (!fields.has(path) && fields.size >= MAX_FIELDS) return;
  const field = fields.get(path) ?? { depth, types: new Set(), count: 0, longest: 0 };
  fields.set(path, field);
  field.count++;
  field.types.add(jsonType(value));
  if (!hasMembers(value)) field.example ??= value;
  else if (Array.isArray(value)) {
    field.longest = Math.max(field.longest, value.length);
    if (depth < MAX_DEPTH) for (const item of value) collect(fields, `${path}[]`, item, depth + 1);
  } else {
    const entries = Object.entries(value);
    field.longest = Math.max(field.longest, entries.length);
    // So many keys are data, not field names.
    const isMap = entries.length > 50;
    if (depth < MAX_DEPTH)
      for (const [key, item] of entries) collect(fields, `${path}.${isMap ? "*" : key}`, item, depth + 1);
  }
}

function describeField(path: string, { types, count, example, longest }: Field): string {
  const size = types.has("array")
    ? ` of ${count > 1 ? "up to " : ""}${longest}`
    : types.has("object")
      ? ` with ${plural(longest, "key")}`
      : "";
  // The name goes through masking with its value, since it may be what marks the value as a secret.
  const shown =
    example === undefined || example === null
      ? ""
      : maskSecrets(`${path}": ${printJson(example)}`).slice(path.length + 3);
  const row = `${path || "."}: ${[...types].join(" | ")}${size}${count > 1 ? ` ×${count}` : ""}`;
  return clip(oneLine(maskSecrets(row) + (shown && `, such as ${clip(shown, 50)}`)), 200);
}

/** The paths, types and sizes in a JSON value or in JSON lines; `undefined` if the text is neither. */
export function describeJson(text: string, maxBytes: number, cut: boolean): string[] | undefined {
  const fields = new Map<string, Field>();
  let title = "JSON, by path:";
  try {
    collect(fields, "", parseJson(text), 0);
  } catch {
    const values = parseLines(text, cut);
    if (!values) return undefined;
    for (const value of values) collect(fields, "", value, 0);
    title = `JSON lines${cut ? ` (the first ${values.length})` : ""}, by path:`;
  }
  const rows = [...fields].map(([path, field], order) => ({
    order,
    depth: field.depth,
    text: describeField(path, field),
  }));
  rows.sort((a, b) => a.depth - b.depth);
  const { items, omitted } = fitLines(
    rows.map((row) => row.text),
    maxBytes - title.length - 32,
  );
  const kept = rows.slice(0, items.length).sort((a, b) => a.order - b.order);
  return [title, ...kept.map((row) => row.text), ...(omitted ? [`… ${plural(omitted, "deeper path")}`] : [])];
}
