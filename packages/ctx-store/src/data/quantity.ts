// Numbers as programs print them: with every digit, and with a unit of size or time.
import { Decimal } from "decimal.js";

/** The library's default of 20 digits would round a sum of long ids. */
export const Exact: typeof Decimal = Decimal.clone({ precision: 100, toExpNeg: -30, toExpPos: 100 });

/** A number with its unit. */
export interface Quantity {
  /** The number and its unit as written. */
  text: string;
  /** Empty for a plain number. */
  unit: string;
  /** `size`, `time`, or else the unit itself. Only quantities of one measure can be compared. */
  measure: string;
  /** How many bytes or seconds the unit holds; 1 for any other measure. */
  scale: Decimal;
  /** In bytes, in seconds, or as written. */
  amount: Decimal;
}

const NUMBER = /-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d+)?/i;
const MONEY_IN_BRACKETS = /(?:[$€£] *\(|\([$€£] ?)([\d,.]+)\)/;
const SUFFIX = /^( ?)(\p{L}+|%)/u;
const PREFIXES = "KMGTP";
const SECONDS: Record<string, string> = {
  ns: "1e-9",
  us: "1e-6",
  µs: "1e-6",
  μs: "1e-6",
  ms: "1e-3",
  s: "1",
  sec: "1",
  m: "60",
  min: "60",
  h: "3600",
  d: "86400",
};

/** `K` and `KiB` are 1,024 bytes, as `du` and `ls` count. `kB` and `KB` are 1,000. */
function knownUnit(unit: string): Pick<Quantity, "measure" | "scale"> | undefined {
  if (Object.hasOwn(SECONDS, unit)) return { measure: "time", scale: new Exact(SECONDS[unit] as string) };
  if (unit === "B" || unit === "bytes") return { measure: "size", scale: new Exact(1) };
  const [, prefix, ending] = /^([KMGTP]|k(?=B))(iB?|B|)$/.exec(unit) ?? [];
  if (!prefix) return undefined;
  const power = PREFIXES.indexOf(prefix.toUpperCase()) + 1;
  return { measure: "size", scale: new Exact(ending === "B" ? 1000 : 1024).pow(power) };
}

/** The unit that follows a number. After a space only a known one counts, and no lone letter that may be a column. */
function unitAt(rest: string): { written: string; unit: string } {
  const [written = "", space, unit = ""] = SUFFIX.exec(rest) ?? [];
  const isWord = /^[\w./-]/.test(rest.slice(written.length));
  const isUnit = !space || (knownUnit(unit) && !isWord && (unit.length > 1 || unit === "s" || unit === "B"));
  return isUnit ? { written, unit } : { written: "", unit: "" };
}

/** A duration such as `01:02:03.5`, if a text starts with one. */
function clockTimeAt(rest: string): Quantity | undefined {
  const [text, hours = 0, minutes = 0, seconds = 0] = /^(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)(?![\d:])/.exec(rest) ?? [];
  if (!text) return undefined;
  const amount = new Exact(hours).times(60).plus(minutes).times(60).plus(seconds);
  return { text, unit: "s", measure: "time", scale: new Exact(1), amount };
}

/** The first number in a row. The parts of a time such as `1m30s` are added up. */
export function quantityIn(given: string): Quantity | undefined {
  // A minus may be the typographer's, and may stand before a currency's sign. Money in brackets is negative.
  const row = given.replace(MONEY_IN_BRACKETS, "-$1").replace(/[-−][$€£]?(?=\.?\d)/, "-");
  const match = NUMBER.exec(row);
  if (!match) return undefined;
  const clockTime = clockTimeAt(row.slice(match.index));
  if (clockTime) return clockTime;
  const rest = row.slice(match.index + match[0].length);
  const { written, unit } = unitAt(rest);
  const { measure, scale } = knownUnit(unit) ?? { measure: unit, scale: new Exact(1) };
  const amount = scale.times(match[0].replaceAll(",", ""));
  const first = { text: match[0] + written, unit, measure, scale, amount };

  const after = rest.slice(written.length, written.length + 60);
  const next = measure === "time" && /^\d/.test(after) ? quantityIn(after) : undefined;
  if (next?.measure !== "time") return first;
  return { ...next, text: first.text + next.text, amount: amount.plus(next.amount) };
}

/** Whether two quantities can be added or compared. A plain number beside a size is in bytes, as `ls -lh` prints it. */
export function isComparable(a: Quantity, b: Quantity): boolean {
  const goesWith = (plain: Quantity, other: Quantity): boolean =>
    plain.unit === "" && (other.measure === "size" || plain.amount.isZero());
  return a.measure === b.measure || goesWith(a, b) || goesWith(b, a);
}
