import { type Bounded, type HintOptions, plural } from "@x/core";
import { cleanText } from "../digest/clean.ts";
import { stableText } from "../digest/template.ts";
import { type CaptureHint, withHint } from "../hints.ts";
import type { Stored } from "../store/record.ts";
import { linesOf, type NumberedLine } from "./lines.ts";
import { costOf, NOTE_BYTES, RETRIEVAL_BYTES } from "./listing.ts";
import { around } from "./search.ts";

/** Options of `diff`. */
export interface DiffOptions {
  /** Count timings, addresses and temp paths as differences too. */
  exact?: boolean;
  /** 8 KB by default. */
  budget?: number;
}

/** The lines that only one of two captures has, each numbered as in its own. Order is not compared. */
export interface Diff extends Bounded<NumberedLine & { change: "added" | "removed" }> {
  before: string;
  after: string;
  added: number;
  removed: number;
}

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

/** Lines are compared as a multiset, since parallel tests print in a different order each time. */
export function differences(
  before: Stored,
  after: Stored,
  options: { exact?: boolean; limit: number },
): { added: Side; removed: Side } {
  const keysOf = (stored: Stored): Float64Array => {
    let keys = new Float64Array(1024);
    let count = 0;
    for (const { text } of linesOf(stored)) {
      if (count === keys.length) {
        const grown = new Float64Array(count * 2);
        grown.set(keys);
        keys = grown;
      }
      const kept = options.exact ? `${text}\n` : stableText(cleanText(text));
      keys[count++] = kept ? digestOf(kept) : 0;
    }
    return keys.subarray(0, count);
  };
  const [old, now] = [keysOf(before), keysOf(after)];

  function surplus(stored: Stored, own: Float64Array, other: Float64Array): Side {
    const sorted = other.toSorted();
    const used = new Uint32Array(sorted.length + 1);
    const places: number[] = [];
    let total = 0;
    for (const [place, key] of own.entries()) {
      let [low, high] = [0, sorted.length];
      while (low < high) {
        const middle = (low + high) >>> 1;
        if ((sorted[middle] as number) < key) low = middle + 1;
        else high = middle;
      }
      if (sorted[low + (used[low] as number)] === key) used[low] = (used[low] as number) + 1;
      else if (key !== 0 && total++ < options.limit) places.push(place);
    }
    const lines: NumberedLine[] = [];
    let place = 0;
    for (const { number, text } of places.length > 0 ? linesOf(stored) : []) {
      if (place++ === places[lines.length]) lines.push({ number, text: cleanText(text).slice(0, 20_000) });
      if (lines.length === places.length) break;
    }
    return { lines, total };
  }
  return { added: surplus(after, now, old), removed: surplus(before, old, now) };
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
      const item = line && { change, number: line.number, text: around(line.text, 0) };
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
