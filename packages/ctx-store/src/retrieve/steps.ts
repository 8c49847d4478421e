import { compilePattern, WaymarkError } from "@x/core/internal";
import { readRecords } from "../data/cells.ts";
import { hasMembers, parseJson, printJson } from "../data/json.ts";
import type { Emit, Stage, Step } from "./stage.ts";
import { STATISTICS, sortRows } from "./statistics.ts";

const MAX_HELD = 1_000_000;

function hold(size: number): void {
  if (size <= MAX_HELD) return;
  throw new WaymarkError("limit", `This step would hold more than ${MAX_HELD} different rows.`, {
    hint: "Put a match step before it.",
  });
}

function count(argument: string, fallback: number): number {
  const value = argument === "" ? fallback : Number(argument);
  if (Number.isInteger(value) && value >= 1) return value;
  throw new WaymarkError("usage", `"${argument}" is not a whole number above 0.`);
}

function required(argument: string): string {
  if (argument) return argument;
  throw new WaymarkError("usage", "The steps match, exclude, extract and json need an argument, as in match=ERROR.");
}

const filter =
  (keep: boolean): Step =>
  (argument, emit) => {
    const pattern = compilePattern(required(argument));
    return { push: (row) => pattern.test(row) === keep && emit(row) };
  };

const extract: Step = (argument, emit) => {
  const pattern = compilePattern(required(argument));
  return {
    push(row) {
      const match = pattern.exec(row);
      if (match) emit(match[1] ?? match[0]);
    },
  };
};

function tally(emit: Emit, limit: number): Stage {
  const counts = new Map<string, number>();
  return {
    push: (row) => hold(counts.set(row, (counts.get(row) ?? 0) + 1).size),
    end() {
      for (const [row, times] of [...counts].sort((a, b) => b[1] - a[1]).slice(0, limit)) emit(`${times}\t${row}`);
    },
  };
}

function valuesAt(value: unknown, [key, ...rest]: readonly string[]): unknown[] {
  if (key === undefined) return value === undefined ? [] : [value];
  if (!hasMembers(value)) return [];
  if (key === "*") return Object.values(value).flatMap((item) => valuesAt(item, rest));
  if (Object.hasOwn(value, key)) return valuesAt(value[key], rest);
  return Array.isArray(value) ? value.flatMap((item) => valuesAt(item, [key, ...rest])) : [];
}

/** Reads a value on each row, or else all the rows as one value. */
const json: Step = (argument, emit, skip) => {
  const path = required(argument)
    .replace(/\[(\d*)\]/g, (_, at) => `.${at || "*"}`)
    .split(".")
    .filter(Boolean);
  const read = (text: string): boolean => {
    let value: unknown;
    try {
      value = parseJson(text);
    } catch {
      return false;
    }
    const found = valuesAt(value, path);
    if (found.length === 0) skip();
    for (const item of found) emit(typeof item === "string" ? item : printJson(item));
    return true;
  };
  let document: string[] | undefined;
  return {
    push(row) {
      if (document) {
        hold(document.push(row));
        if (/^[\]}]$/.test(row) && read(document.join("\n"))) document = undefined;
      } else if (/^(?:\[|\{|\[\s*\{)$/.test(row.trim())) document = [row];
      else if (row.trim() && !read(row)) skip();
    },
    end() {
      if (document && !read(document.join("\n"))) document.forEach(skip);
    },
  };
};

/** Every step, by name. */
export const STEPS: Record<string, Step> = {
  match: filter(true),
  exclude: filter(false),
  extract,
  unique(_, emit) {
    const seen = new Set<string>();
    return {
      push(row) {
        if (!seen.has(row)) emit(row);
        hold(seen.add(row).size);
      },
    };
  },
  count(_, emit) {
    let rows = 0;
    return { push: () => rows++, end: () => emit(String(rows)) };
  },
  group(argument, emit, skip) {
    const counter = tally(emit, Number.POSITIVE_INFINITY);
    return argument ? { push: extract(argument, counter.push, skip).push, end: counter.end } : counter;
  },
  top: (argument, emit) => tally(emit, count(argument, 10)),
  head(argument, emit) {
    let left = count(argument, 10);
    return { push: (row) => left-- > 0 && emit(row) };
  },
  sort(argument, emit) {
    if (!/^(?:|asc|desc)$/.test(argument))
      throw new WaymarkError("usage", `sort takes asc or desc, not "${argument}".`);
    const rows: string[] = [];
    return {
      push: (row) => hold(rows.push(row)),
      end() {
        const sorted = sortRows(rows);
        for (const row of argument === "desc" ? sorted.reverse() : sorted) emit(row);
      },
    };
  },
  column(argument, emit, skip) {
    const [, place = "", delimiter] = /^(-?[1-9]\d*)(?::(.+))?$/s.exec(argument) ?? [];
    if (!place)
      throw new WaymarkError("usage", "column takes a number from 1, and perhaps a delimiter: column=2 or column=2:,");
    const index = Number(place) - (place.startsWith("-") ? 0 : 1);
    const choose = (cells: string[]): void => {
      const cell = cells.at(index);
      if (cell === undefined) skip();
      else emit(cell.trim());
    };
    return delimiter ? readRecords(delimiter, choose) : { push: (row) => choose(row.trim().split(/\s+/)) };
  },
  json,
  ...STATISTICS,
};
