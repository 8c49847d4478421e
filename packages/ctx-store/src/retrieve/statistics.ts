// The steps of a transform that read each row as a number.
import { clip, WaymarkError } from "@x/core/internal";
import type { Decimal } from "decimal.js";
import { Exact, isComparable, type Quantity, quantityIn } from "../data/quantity.ts";
import type { Step } from "./stage.ts";

/** What is known of the rows so far. */
interface Totals {
  sum: Decimal;
  count: number;
  min: Quantity;
  max: Quantity;
  /** The row with the largest unit, which is the unit of the answer. */
  largest: Quantity;
  hasMixedUnits: boolean;
}

const SHOWN_DIGITS = 15;
const DECIMAL_COMMA = /^[^\d,]*\d[\d.]*,\d{1,2}[^\d,]*$/;

function refuseDecimalComma(row: string): void {
  if (!DECIMAL_COMMA.test(row)) return;
  throw new WaymarkError("invalid", `"${clip(row.trim(), 40)}" could be two cells, or a number with a decimal comma.`, {
    hint: "Choose a cell with a column step. Numbers must have a decimal point.",
  });
}

/** Accountants write a negative amount as `(100)`, `100-` or `100 CR`, and other people write a count in brackets. */
const UNCLEAR_SIGN = /^\D*(?:(?<![$€£] *)\( ?[\d,.]+ ?(?:%|[$€£]|[A-Z]{3})?\)|\d[\d,.]*(?:-\s*$| ?[CD]R\b))/;

function refuseUnclearSign(row: string): void {
  if (!UNCLEAR_SIGN.test(row)) return;
  throw new WaymarkError("invalid", `The number in "${clip(row.trim(), 40)}" could be positive or negative.`, {
    hint: "Take the digits alone with an extract step. If such rows are negative, total them apart with a match step.",
  });
}

function add(totals: Totals, next: Quantity): void {
  const { largest, min, max } = totals;
  const odd = [largest, min, max].find((each) => !isComparable(each, next));
  if (odd) {
    throw new WaymarkError("invalid", `"${odd.text}" and "${next.text}" have units that cannot be compared.`, {
      hint: "Choose the rows with a match step, or the number with a column or extract step.",
    });
  }
  totals.count++;
  totals.sum = totals.sum.plus(next.amount);
  totals.hasMixedUnits ||= next.unit !== largest.unit;
  if (next.amount.lt(min.amount)) totals.min = next;
  if (next.amount.gt(max.amount)) totals.max = next;
  if (next.scale.gt(largest.scale) || largest.unit === "") totals.largest = next;
}

/** An amount in the rows' largest unit. A quotient is cut short, but never before its point. */
function inLargestUnit(amount: Decimal, { largest }: Totals, isQuotient: boolean): string {
  const value = amount.div(largest.scale);
  const shown = isQuotient ? value.toSignificantDigits(Math.min(100, Math.max(SHOWN_DIGITS, value.e + 4))) : value;
  return `${shown}${largest.unit}`;
}

const asWritten = ({ unit, amount, text }: Quantity): string => (unit ? text : amount.toString());

const statistic =
  (result: (totals: Totals) => string): Step =>
  (_, emit, skip) => {
    let totals: Totals | undefined;
    return {
      push(row) {
        refuseDecimalComma(row);
        refuseUnclearSign(row);
        const next = quantityIn(row);
        if (!next?.amount.isFinite()) return skip();
        totals ??= { sum: new Exact(0), count: 0, min: next, max: next, largest: next, hasMixedUnits: false };
        add(totals, next);
      },
      end() {
        if (totals) emit(result(totals));
      },
    };
  };

export const STATISTICS: Record<string, Step> = {
  sum: statistic((totals) => inLargestUnit(totals.sum, totals, totals.hasMixedUnits)),
  min: statistic((totals) => asWritten(totals.min)),
  max: statistic((totals) => asWritten(totals.max)),
  mean: statistic((totals) => inLargestUnit(totals.sum.div(totals.count), totals, true)),
};

/** Sorts by amount if every row starts with a number, and otherwise as text. */
export function sortRows(rows: readonly string[]): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  if (!rows.every((row) => /^\s*[-+]?\.?\d/.test(row))) return rows.toSorted(compare);
  const keyed = rows.map((row) => ({ row, amount: (quantityIn(row) as Quantity).amount }));
  keyed.sort((a, b) => a.amount.comparedTo(b.amount) || compare(a.row, b.row));
  return keyed.map(({ row }) => row);
}
