import { WaymarkError } from "./errors.ts";

/** A file, and perhaps an item, a line or a range in it. */
export interface Target {
  path: string;
  /** `A::b`. */
  item?: string;
  /** From 1. */
  line?: number;
  column?: number;
  /** The last line of a range. It is infinite for `FILE:10-`. */
  endLine?: number;
}

const POSITION = /^(.+?):(\d+)(?:([-:])(\d*))?$/s;

function split(text: string): Target {
  const cut = text.indexOf("::");
  if (cut >= 0) return { path: text.slice(0, cut), item: text.slice(cut + 2) };
  const [, path, first, sign, second] = POSITION.exec(text) ?? [];
  if (!path) return { path: text };
  const line = Number(first);
  if (sign === "-") return { path, line, endLine: second ? Number(second) : Number.POSITIVE_INFINITY };
  return second ? { path, line, column: Number(second) } : { path, line };
}

function faultOf(text: string, { path, item, line = 1, endLine = line }: Target): string | undefined {
  if (!text.trim() || text.includes("\0")) return "The target is empty or holds a NUL.";
  if (path === "" || item === "") return `"${text}" needs a file before "::" and an item after it.`;
  if (line >= 1 && endLine >= line) return undefined;
  return `"${text}" is not a range: lines count from 1, and the first comes before the last.`;
}

/**
 * Splits `FILE`, `FILE::A::b`, `FILE:10`, `FILE:10:4` or `FILE:10-40`. A malformed target is a `usage` error. With
 * `lenient`, for stored targets and prose, nothing is refused.
 */
export function parseTarget(text: string, { lenient = false }: { lenient?: boolean } = {}): Target {
  const target = split(text);
  const fault = lenient ? undefined : faultOf(text, target);
  if (fault) throw new WaymarkError("usage", fault);
  return target;
}

/** The definitions of a name that are in source, or all of them if none is. A `.d.ts` or `.pyi` only repeats the source. */
export function preferSource<T extends { file: string }>(definitions: readonly T[]): readonly T[] {
  const inSource = definitions.filter(({ file }) => !/\.(d\.[cm]?ts|pyi)$/.test(file));
  return inSource.length > 0 ? inSource : definitions;
}
