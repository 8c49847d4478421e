// Splitting delimited rows, where a quoted cell may hold the delimiter or a line break.
import { errorCode } from "@x/core/internal";
import { parse } from "csv-parse/sync";

/** A quote that stays open for longer than this is taken for a stray one. */
const MAX_RECORD_LINES = 200;

/** The cells of one record, or why it has none. A quote within a cell, as in `5" pipe`, is allowed unless `strict`. */
function parseRecord(text: string, delimiter: string, strict = false): string[] | "open" | "invalid" {
  if (!text.includes('"') || delimiter.includes('"')) return text.split(delimiter);
  try {
    const options = { delimiter, relax_quotes: !strict, ltrim: /\S/.test(delimiter), bom: true };
    const records: string[][] = parse(text, options);
    return records.length === 1 ? (records[0] as string[]) : "invalid";
  } catch (error) {
    return errorCode(error) === "CSV_QUOTE_NOT_CLOSED" ? "open" : "invalid";
  }
}

/** The cells of one line. A line whose quotes are broken is split at every delimiter. */
export function splitCells(line: string, delimiter: string): string[] {
  const cells = parseRecord(line, delimiter);
  return Array.isArray(cells) ? cells : line.split(delimiter);
}

/** Takes lines one at a time, and calls `onRecord` with the cells of each record. */
export function readRecords(
  delimiter: string,
  onRecord: (cells: string[]) => void,
): { push(line: string): void; end(): void } {
  let held: string[] = [];

  /** The first held line opened no cell after all, so the lines after it are read again. */
  function release(): void {
    const [first = "", ...rest] = held;
    held = [];
    onRecord(first.split(delimiter));
    for (const line of rest) push(line);
  }

  function push(line: string): void {
    held.push(line);
    const continues = held.length > 1;
    const cells = continues && !line.includes('"') ? "open" : parseRecord(held.join("\n"), delimiter, continues);
    if (Array.isArray(cells)) {
      held = [];
      onRecord(cells);
    } else if (cells === "invalid" || held.length > MAX_RECORD_LINES) release();
  }

  return {
    push,
    end() {
      while (held.length > 0) release();
    },
  };
}
