import { createScanner, type ParseError, parse } from "jsonc-parser";

/** An object from another program, read loosely. A key matches in any case, with or without `_` and `-`. */
export interface Fields {
  /** The first of these keys that has a value. */
  get(...keys: string[]): unknown;
  /** Trimmed and not empty. */
  text(...keys: string[]): string | undefined;
  /** Also one that is written as text. */
  number(...keys: string[]): number | undefined;
  /** ISO time, from an ISO date or from seconds or milliseconds since 1970. A time with no zone is taken as UTC. */
  time(...keys: string[]): string | undefined;
  /** A single value counts as a list of one. */
  list(...keys: string[]): unknown[];
  texts(...keys: string[]): string[];
  /** The keys that have a value and were never taken, as they are spelled. */
  unused(): string[];
}

/** One object of a JSON or JSONL file, and the line that it starts on. */
export interface Entry {
  fields: Fields;
  line: number;
}

const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const plainKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

function toText(value: unknown): string | undefined {
  return typeof value === "string" ? value.trim() || undefined : typeof value === "number" ? String(value) : undefined;
}

function toNumber(value: unknown): number | undefined {
  const number = Number(toText(value));
  return Number.isFinite(number) ? number : undefined;
}

function toTime(value: unknown): string | undefined {
  const count = toNumber(value);
  const [, day, time = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|[+-][\d:]+)?)?$/i.exec(toText(value) ?? "") ?? [];
  const ms = count && count > 1e8 ? count * (count < 1e11 ? 1000 : 1) : day && Date.parse(`${day}T${time}${zone}`);
  return ms && ms < 1e14 ? new Date(ms).toISOString() : undefined;
}

/** Anything but an object has no fields. */
export function fieldsOf(value: unknown): Fields {
  const given = isObject(value) ? Object.entries(value).filter(([, item]) => item != null && item !== "") : [];
  const values = new Map(given.map(([key, item]) => [plainKey(key), item]));
  const used = new Set<string>();
  function first<T>(keys: string[], convert: (item: unknown) => T | undefined): T | undefined {
    for (const key of keys.map(plainKey)) {
      const converted = convert(values.get(key));
      if (converted === undefined) continue;
      used.add(key);
      return converted;
    }
    return undefined;
  }
  const get = (...keys: string[]): unknown => first(keys, (item) => item);
  const list = (...keys: string[]): unknown[] => [get(...keys) ?? []].flat();
  return {
    get,
    list,
    text: (...keys) => first(keys, toText),
    number: (...keys) => first(keys, toNumber),
    time: (...keys) => first(keys, toTime),
    texts: (...keys) => list(...keys).flatMap((item) => toText(item) ?? []),
    unused: () => given.map(([key]) => key).filter((key) => !used.has(plainKey(key))),
  };
}

function parseValue(text: string): unknown {
  const errors: ParseError[] = [];
  try {
    const value = parse(text, errors, { allowTrailingComma: true });
    return errors.length > 0 ? undefined : value;
  } catch {
    // Nested too deeply for the parser's stack.
    return undefined;
  }
}

/** The text of each value at the top, or of each item if that is an array. `undefined` if the brackets do not close. */
function splitValues(text: string): Array<{ text: string; line: number }> | undefined {
  const scanner = createScanner(text, true);
  const values: Array<{ text: string; line: number }> = [];
  let depth = 0;
  let start = 0;
  let line = 0;
  let inArray = false;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const at = scanner.getTokenOffset();
    const char = text.charAt(at);
    if (depth === 0 && char === (inArray ? "]" : "[")) inArray = !inArray;
    else if (depth > 0 || char !== ",") {
      if (depth === 0) [start, line] = [at, scanner.getTokenStartLine() + 1];
      depth += Number("{[".includes(char)) - Number("}]".includes(char));
      if (depth === 0) values.push({ text: text.slice(start, scanner.getPosition()), line });
    }
  }
  return depth === 0 && !inArray ? values : undefined;
}

/** The objects of JSONL, of a JSON array, or of JSON objects in a row, and the lines that hold anything else. */
export function parseEntries(given: string): { entries: Entry[]; badLines: number[] } {
  // JSON that was copied from a chat keeps its fence.
  const text = given.replace(/^```\w*[ \t]*$/gm, "");
  const parsed = (parts: Array<{ text: string; line: number }> = []): Array<{ value: unknown; line: number }> =>
    parts.map((part) => ({ value: parseValue(part.text), line: part.line }));
  const whole = parsed(splitValues(text));
  // A torn line would take the following ones with it, so a file with a fault is read line by line.
  const values =
    whole.length > 0 && whole.every(({ value }) => isObject(value))
      ? whole
      : parsed(
          text
            .split("\n")
            .map((line, at) => ({ text: line.trim().replace(/,$/, ""), line: at + 1 }))
            .filter((part) => !/^(?:\[?\s*\]?|\/\/.*)$/.test(part.text)),
        );
  return {
    entries: values.flatMap(({ value, line }) => (isObject(value) ? [{ fields: fieldsOf(value), line }] : [])),
    badLines: values.flatMap(({ value, line }) => (isObject(value) ? [] : [line])),
  };
}
