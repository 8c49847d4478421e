import type { Line } from "../line.ts";
import { templateOf } from "../template.ts";
import { bitsOf, SIGNAL_NAMES, signalsOf } from "./signals.ts";

/** What the scorer knows of each line. `columns[feature][line]` is a byte, so a tree's split is one comparison. */
export interface Features {
  columns: Uint8Array[];
  signals: Int32Array;
  /** How many lines share each line's template. */
  repeats: Uint32Array;
}

const logByte = (count: number): number => Math.min(255, Math.round(Math.log2(1 + count) * 12));

/** A decaying average of `flags` over the lines before each line (`step` 1) or after it (`step` -1). */
function nearby(flags: Uint8Array, decay: number, step: 1 | -1): Uint8Array {
  const column = new Uint8Array(flags.length);
  let level = 0;
  for (let at = step > 0 ? 0 : flags.length - 1; at >= 0 && at < flags.length; at += step) {
    column[at] = Math.sqrt(level) * 255;
    level = level < 1e-6 && !flags[at] ? 0 : level * decay + (flags[at] ? 1 - decay : 0);
  }
  return column;
}

/** A running count in the direction of `step`: of flagged lines passed, or with `since`, of lines since the last one. */
function tally(flags: Uint8Array, step: 1 | -1, since: boolean): Uint8Array {
  const column = new Uint8Array(flags.length);
  let count = since ? 1e6 : 0;
  for (let at = step > 0 ? 0 : flags.length - 1; at >= 0 && at < flags.length; at += step) {
    column[at] = count < LOG_BYTES.length ? (LOG_BYTES[count] as number) : 150;
    count = since ? (flags[at] ? 0 : count + 1) : count + (flags[at] as number);
  }
  return column;
}
const LOG_BYTES = /* @__PURE__ */ Uint8Array.from({ length: 4096 }, (_, count) => logByte(count));

function countEach(keys: readonly string[]): { total: Uint32Array; earlier: Uint32Array } {
  const counts = new Map<string, number>();
  const earlier = Uint32Array.from(keys, (key) => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count;
  });
  return { total: Uint32Array.from(keys, (key) => counts.get(key) ?? 0), earlier };
}

/** Describes each line by its own marks, those of its neighbours, its rarity and its place. */
export function featuresOf(lines: readonly Line[]): Features {
  const templates = lines.map((line) => templateOf(line.text));
  const memo = new Map<string, number>();
  const signals = Int32Array.from(lines, ({ text }, at) => {
    // Lines of one template have the same signals, but for whether a number in them is zero.
    const key = /\b0\b/.test(text) || text[0] === " " ? text : (templates[at] as string);
    const bits = memo.get(key) ?? signalsOf(text);
    memo.set(key, bits);
    return bits;
  });
  const size = lines.length;
  const column = (value: (at: number, line: Line) => number | boolean): Uint8Array => {
    const values = new Uint8Array(size);
    for (let at = 0; at < size; at++) values[at] = Number(value(at, lines[at] as Line));
    return values;
  };
  const flagged = (bits: number): Uint8Array => column((at) => ((signals[at] as number) & bits) !== 0);

  const template = countEach(templates);
  const opening = countEach(templates.map((text) => text.slice(0, 10)));
  const exact = countEach(lines.map((line) => line.text));
  const strongBits = bitsOf("errorLabel", "failMark", "exception");
  const strong = flagged(strongBits);
  const rare = column((at) => (opening.total[at] as number) <= 3);
  const rareStrong = column((at) => strong[at] === 1 && (template.total[at] as number) <= 2);
  const red = column((_, line) => line.red);
  const afterBlank = column((at, line) => at > 0 && line.number > (lines[at - 1] as Line).number + 1);
  const indent = column((_, line) => Math.min(255, line.text.length - line.text.trimStart().length));
  const own = SIGNAL_NAMES.map((name) => flagged(bitsOf(name)));

  const columns = [
    afterBlank,
    indent,
    column((at) => afterBlank[at + 1] ?? 1),
    column((at) => 1 + Math.sign((indent[at] as number) - (indent[at - 1] ?? 0))),
    column((at) => 1 + Math.sign((indent[at + 1] ?? 0) - (indent[at] as number))),
    column((_, line) => logByte(line.text.length)),
    column((_, line) => logByte(line.text.slice(0, 300).trim().split(" ").length)),
    column((at) => logByte(size - 1 - at)),
    column((at) => ((at + 1) / size) * 255),
    ...[template.total, template.earlier, opening.total, opening.earlier, exact.total, exact.earlier].map((counts) =>
      column((at) => logByte(counts[at] as number)),
    ),
  ];
  for (const flags of [...own, strong, rareStrong, rare, red]) {
    columns.push(flags, tally(flags, -1, false), tally(flags, 1, true), tally(flags, -1, true));
    columns.push(nearby(flags, 0.85, 1), nearby(flags, 0.85, -1));
  }
  for (const flags of [strong, rareStrong, flagged(bitsOf("exited"))]) columns.push(tally(flags, 1, false));
  return { columns, signals, repeats: template.total };
}
