// Whether output is a log, of which a summary will do, or data, which someone means to read.
import { splitCells } from "../data/cells.ts";
import { PASSED_LINE, templateOf } from "./template.ts";

/** Splits a table's row into its cells. */
export type Splitter = (row: string) => string[];

const LOG_LINE =
  /^\W{0,3}(?:[\d:/.,TZ+ -]{8,35}\W{0,3})?(?:INFO|DEBUG|TRACE|WARN(?:ING)?)\b|^\[?\d\d:\d\d:\d\d[\d.]*\]? /;
const SPLITTERS: readonly Splitter[] = [
  (row) => splitCells(row, "\t"),
  (row) => splitCells(row, ","),
  (row) => splitCells(row, ";"),
  (row) => row.replace(/^\s*[|│]|[|│]\s*$/g, "").split(/[|│]/),
  (row) => row.trim().split(/ {2,}/),
];

const rowsOf = (text: string): string[] => text.split(/[\r\n]+/).filter((line) => /\w/.test(line));
const shareOf = (rows: readonly string[], test: (row: string) => boolean): number =>
  rows.filter(test).length / rows.length;
const isLogLine = (row: string): boolean => LOG_LINE.test(row) || PASSED_LINE.test(row);

/** How to split the rows, if a text that starts like this is a table: nearly all have as many cells as the first. */
export function findTable(start: string): Splitter | undefined {
  const rows = rowsOf(start).slice(0, 200);
  if (rows.length < 10 || shareOf(rows, isLogLine) > 0.5 || /^\s*[[{]/.test(start)) return undefined;
  const fits = (split: Splitter): boolean => {
    const width = split(rows[0] ?? "").length;
    return width > 1 && shareOf(rows, (row) => split(row).length === width) > 0.85;
  };
  const byWords: Splitter = (row) => row.trim().split(/\s+/);
  // Columns that one space can part are known by a header in capitals.
  return SPLITTERS.find(fits) ?? (/^(?:\s*[A-Z%][A-Z_%/()-]*(?=\s|$)){3,}$/.test(rows[0] ?? "") ? byWords : undefined);
}

/** Whether most lines are a logger's or a runner's, or come from a few print statements. A table, a list and JSON are not. */
export function isLog(text: string): boolean {
  const rows = rowsOf(text);
  if (rows.length < 40) return false;
  if (shareOf(rows, isLogLine) > 0.5) return true;
  const isJson = /^\s*[[{]\s*["{\d[]/.test(text.slice(0, 100)) && !/^\[\d[^\n]*\] \S/.test(text);
  const isList = shareOf(rows, (row) => !/\S\s+\S/.test(row)) > 0.9;
  if (isJson || isList || findTable(text)) return false;
  return new Set(rows.map(templateOf)).size < rows.length / 5;
}
