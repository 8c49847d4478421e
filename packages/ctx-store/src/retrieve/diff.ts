import { type Bounded, type HintOptions, plural, WaymarkError } from "@x/core/internal";
import { cleanText } from "../digest/clean.ts";
import { PASSED_LINE } from "../digest/template.ts";
import { type CaptureHint, withHint } from "../hints.ts";
import { steadyText } from "../rerun/noise.ts";
import { movedLines } from "../rerun/order.ts";
import type { Stored } from "../store/record.ts";
import { linesOf, type NumberedLine } from "./lines.ts";
import { costOf, NOTE_BYTES, RETRIEVAL_BYTES } from "./listing.ts";
import { maskerFor } from "./masker.ts";
import { around } from "./search.ts";

/** Options of `diff`. */
export interface DiffOptions {
  /** Count timings, addresses and temp paths as differences too. */
  exact?: boolean;
  /** 8 KB by default. */
  budget?: number;
}

/** The lines that only one of two captures has, each numbered as in its own. One that moved is in both lists. */
export interface Diff extends Bounded<NumberedLine & { change: "added" | "removed" }> {
  before: string;
  after: string;
  added: number;
  removed: number;
}

const MAX_LINES = 10_000_000;

interface Side {
  lines: NumberedLine[];
  total: number;
}

/** 53 bits of two FNV hashes, so that millions of lines can be counted without being kept. */
function digestOf(text: string): number {
  let [high, low] = [0x811c9dc5, 0x1b873593];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low ^ code, 0x5bd1e995) ^ (low >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A key for each line: 0 if it is blank, and negative if its place among the others means nothing. */
function keysOf(stored: Stored, exact: boolean): Float64Array {
  let keys = new Float64Array(1024);
  let count = 0;
  for (const { text } of linesOf(stored)) {
    if (count === keys.length) {
      const grown = new Float64Array(count * 2);
      grown.set(keys);
      keys = grown;
    }
    const kept = exact ? `${text}\n` : steadyText(cleanText(text));
    // Tests that run side by side pass in another order each time.
    const sign = !exact && PASSED_LINE.test(kept) ? -1 : 1;
    keys[count++] = kept ? sign * digestOf(kept) : 0;
  }
  return keys.subarray(0, count);
}

/** For each of `own`, the place of its partner in `other`, or -1. The nth copy of a line pairs with the nth. */
function pairUp(own: Float64Array, other: Float64Array): Int32Array {
  const partners = new Int32Array(own.length).fill(-1);
  // What the two share at either end is paired first, so that a repeated line is not taken for one far away.
  const shorter = Math.min(own.length, other.length);
  let start = 0;
  for (; start < shorter && own[start] === other[start]; start++) partners[start] = start;
  let end = 0;
  for (; end < shorter - start && own.at(-1 - end) === other.at(-1 - end); end++) {
    partners[own.length - 1 - end] = other.length - 1 - end;
  }
  const firstCopy = new Map<number, number>();
  const nextCopy = new Int32Array(other.length);
  for (let at = other.length - end - 1; at >= start; at--) {
    nextCopy[at] = firstCopy.get(other[at] as number) ?? -1;
    firstCopy.set(other[at] as number, at);
  }
  for (let at = start; at < own.length - end; at++) {
    const partner = firstCopy.get(own[at] as number) ?? -1;
    partners[at] = partner;
    if (partner >= 0) firstCopy.set(own[at] as number, nextCopy[partner] as number);
  }
  return partners;
}

/** The lines at the first `limit` of these places. */
function sideOf(stored: Stored, keys: Float64Array, isListed: (place: number) => boolean, limit: number): Side {
  const places: number[] = [];
  let total = 0;
  for (const [place, key] of keys.entries()) if (key !== 0 && isListed(place) && total++ < limit) places.push(place);
  const lines: NumberedLine[] = [];
  let place = 0;
  for (const { number, text } of places.length > 0 ? linesOf(stored) : []) {
    if (place++ === places[lines.length]) lines.push({ number, text: cleanText(text).slice(0, 20_000) });
    if (lines.length === places.length) break;
  }
  return { lines, total };
}

/** The lines that only one capture has. A line that moved is removed from one place and added at another. */
export function differences(
  before: Stored,
  after: Stored,
  { exact = false, limit }: { exact?: boolean; limit: number },
): { added: Side; removed: Side; moved: number } {
  if (Math.max(before.capture.lines, after.capture.lines) > MAX_LINES) {
    throw new WaymarkError("limit", `Captures of more than ${MAX_LINES} lines cannot be compared.`);
  }
  const old = keysOf(before, exact);
  const now = keysOf(after, exact);
  const partners = pairUp(now, old);
  const moved = movedLines(now, old, partners);
  const stays = new Uint8Array(old.length);
  for (const [place, partner] of partners.entries()) if (partner >= 0 && !moved.has(place)) stays[partner] = 1;
  return {
    added: sideOf(after, now, (place) => partners[place] === -1 || moved.has(place), limit),
    removed: sideOf(before, old, (place) => !stays[place], limit),
    moved: moved.size,
  };
}

export function diff(before: Stored, after: Stored, { exact, budget = RETRIEVAL_BYTES }: DiffOptions = {}): Diff {
  const { added, removed } = differences(before, after, { exact, limit: budget / 4 });
  const items: Diff["items"] = [];
  let room = budget - NOTE_BYTES;
  for (let at = 0; room > 0 && at < Math.max(added.lines.length, removed.lines.length); at++) {
    for (const [change, line] of [
      ["added", added.lines[at]],
      ["removed", removed.lines[at]],
    ] as const) {
      const item = line && {
        change,
        number: line.number,
        text: around(line.text, 0, maskerFor(change === "added" ? after : before)),
      };
      room -= item ? costOf(item) + 1 : 0;
      if (item && room >= 0) items.push(item);
    }
  }
  items.sort((a, b) => a.number - b.number || b.change.localeCompare(a.change));
  const totals = { added: added.total, removed: removed.total };
  return {
    before: before.capture.id,
    after: after.capture.id,
    ...totals,
    items,
    omitted: added.total + removed.total - items.length,
  };
}

/** A diff as `-` and `+` lines under its counts. */
export function renderDiff(
  { before, after, added, removed, items, omitted }: Diff,
  { wordHint: word }: HintOptions<CaptureHint> = {},
): string {
  const counts = added + removed === 0 ? "the same lines" : `${plural(added, "line")} added, ${removed} removed`;
  const rows = items.map(({ change, number, text }) => `${change === "added" ? "+" : "-"}${number}: ${text}`);
  const more = omitted ? [`[${withHint(`${omitted} more`, ": ", { kind: "output.more-changes" }, word)}]`] : [];
  return [`${before} → ${after}: ${counts}`, ...rows, ...more].join("\n");
}
