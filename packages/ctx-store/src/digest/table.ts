import { clip, maskSecrets, plural } from "@x/core/internal";
import { TROUBLE } from "./clean.ts";
import type { Splitter } from "./form.ts";
import type { Line } from "./line.ts";

type Row = Pick<Line, "number" | "text">;

/** What is worth knowing of a table that is too long to show. */
export interface TableSummary {
  /** The counts of rows, and of the values in each column that has few. */
  counts: string[];
  /** Rows that differ from the rest, the rarest first. */
  odd: Row[];
}

/** How often each value occurs, with its first rows. It gives up on a column of many values. */
type Tally = Map<string, { count: number; rows: Row[] }>;

const MAX_VALUES = 24;
const MAX_COLUMNS = 40;
const ROWS_KEPT = 8;
const SCANNED_BYTES = 8 << 20;

function count(tally: Tally, value: string, row: Row): void {
  if (tally.size > MAX_VALUES) return;
  const seen = tally.get(value) ?? { count: 0, rows: [] };
  if (seen.count++ < ROWS_KEPT) seen.rows.push(row);
  tally.set(value, seen);
}

/** Among numbers, a word or an empty cell is odd. */
const typeOf = (cell: string): string => (cell === "" ? "empty" : /^[-+$]?\.?\d/.test(cell) ? "number" : "text");

/** Counts a table's values and finds its odd rows. The first row is taken for the header. */
export function summariseTable(rows: Iterable<Row>, split: Splitter): TableSummary {
  let header: string[] | undefined;
  const values: Tally[] = [];
  const types: Tally[] = [];
  const widths: Tally = new Map();
  const troubled: Tally = new Map();
  let total = 0;
  let scanned = 0;
  for (const row of rows) {
    if (!/\w/.test(row.text)) continue;
    scanned += row.text.length;
    if (scanned > SCANNED_BYTES) break;
    const cells = split(row.text).slice(0, MAX_COLUMNS);
    if (!header) {
      header = cells.map((cell) => cell.trim());
      continue;
    }
    total++;
    count(widths, String(cells.length), row);
    if (TROUBLE.test(row.text)) count(troubled, "", row);
    for (const [column, cell] of cells.length === header.length ? cells.entries() : []) {
      values[column] ??= new Map();
      types[column] ??= new Map();
      count(values[column], cell.trim(), row);
      count(types[column], typeOf(cell.trim()), row);
    }
  }

  const hasFew = (tally: Tally): boolean => tally.size <= Math.min(MAX_VALUES, total / 4);
  const rare = [...values.filter(hasFew), ...types, widths, troubled].flatMap((tally) => {
    const commonest = tally === troubled ? total : Math.max(...[...tally.values()].map((seen) => seen.count));
    return [...tally.values()].filter((seen) => seen.count * 10 <= commonest);
  });
  rare.sort((a, b) => a.count - b.count);
  const odd = Array.from({ length: ROWS_KEPT }, (_, at) => rare.flatMap((seen) => seen.rows[at] ?? [])).flat();
  const columns = values.flatMap((tally, column) => {
    if (!hasFew(tally)) return [];
    const sorted = [...tally].sort((a, b) => b[1].count - a[1].count);
    const name = header?.[column] ?? "";
    const parts = sorted.map(([value, seen]) => `${clip(maskSecrets(value), 30) || "(empty)"} ${seen.count}`);
    return [clip(`${clip(maskSecrets(name), 30)}: ${parts.join(", ")}`, 240)];
  });
  const rowCount = `${scanned > SCANNED_BYTES ? "Its first " : ""}${plural(total, "row")} below the first`;
  return { counts: [`A table. ${rowCount}${columns.length > 0 ? ", by value:" : "."}`, ...columns], odd };
}
