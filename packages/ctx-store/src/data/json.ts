import { LosslessNumber, parse, stringify } from "lossless-json";

/** Parses JSON and keeps each number's digits as written. Of two equal keys the last wins, as in `JSON.parse`. */
export function parseJson(text: string): unknown {
  return parse(text, null, { onDuplicateKey: ({ newValue }) => newValue });
}

/** The type of a value that `parseJson` gave. */
export function jsonType(value: unknown): string {
  if (value === null) return "null";
  if (value instanceof LosslessNumber) return "number";
  return Array.isArray(value) ? "array" : typeof value;
}

/** Whether a value that `parseJson` gave is an object or an array. */
export function hasMembers(value: unknown): value is Record<string, unknown> {
  const type = jsonType(value);
  return type === "object" || type === "array";
}

/** A value that `parseJson` gave, as JSON on one line. */
export function printJson(value: unknown): string {
  return stringify(value) ?? "";
}
