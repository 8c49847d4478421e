import { parseLine } from "./json.ts";
import { linesBackward } from "./lines.ts";
import type { Source } from "./source.ts";

/** Byte ranges `[start, end)` of a file. */
export type Ranges = Array<[number, number]>;

const HEAD = /^\{"type":"\w+","id":"([\w-]+)","parentId":(?:"([\w-]+)"|null)/;

/** The parts of a Pi transcript that are off the live branch, found by following parents back from the last entry. */
export function abandonedRanges(source: Source): Ranges {
  const ranges: Ranges = [];
  let wanted: unknown;
  let passed: [number, number] | undefined;
  for (const { bytes, start, end } of linesBackward(source)) {
    // The last entry is parsed whole, because it may be half written.
    const head = wanted === undefined ? null : HEAD.exec(bytes?.toString("latin1", 0, 160) ?? "");
    const entry = head ? { id: head[1], parentId: head[2] ?? null } : parseLine(bytes);
    if (entry?.parentId === undefined) continue;
    if (wanted !== undefined && entry.id !== wanted) {
      passed = [start, passed?.[1] ?? end];
      continue;
    }
    if (passed) ranges.push(passed);
    passed = undefined;
    wanted = entry.parentId;
  }
  // A parent that never turned up was on a damaged line, which says nothing against what came before it.
  if (passed && wanted === null) ranges.push(passed);
  return ranges;
}

export function within(ranges: Ranges, offset: number): boolean {
  return ranges.some(([start, end]) => offset >= start && offset < end);
}
