// Long output that is data: its shape says more than a few of its lines would.
import { byteLength, fitLines } from "@x/core/internal";
import { createExcerpt } from "../digest/excerpt.ts";
import { sizeOf } from "../digest/failure.ts";
import { findTable } from "../digest/form.ts";
import { describeJson } from "../digest/json-shape.ts";
import { mergeLines, type Sample } from "../digest/sample.ts";
import { summariseTable } from "../digest/table.ts";
import { linesOf } from "../retrieve/lines.ts";
import { maskerFor } from "../retrieve/masker.ts";
import { readStart } from "../store/reader.ts";
import type { Output } from "./answer.ts";

const JSON_BYTES = 8 << 20;
const FIRST_ROWS = 4;
const ROW_BYTES = 300;

/** The shape of an output that is one JSON value, or one on each line. */
function jsonRows({ stored, start, kept }: Output, maxBytes: number): string[] | undefined {
  if (!/^\s*[[{]/.test(start.toString("utf8", 0, 100))) return undefined;
  const bytes = kept === "yes" && stored.capture.bytes > start.length ? readStart(stored, JSON_BYTES) : start;
  const text = bytes.toString();
  return describeJson(text, maxBytes, byteLength(text) < stored.capture.bytes);
}

/** A table's counts, then its header, its odd rows and its ends. */
function tableRows({ stored, start, kept }: Output, sample: Sample, maxBytes: number): string[] | undefined {
  const split = kept === "yes" ? findTable(start.toString()) : undefined;
  if (!split) return undefined;
  const { counts, odd } = summariseTable(linesOf(stored), split);
  const above = fitLines(counts, maxBytes / 3).items;
  const limit = maxBytes - sizeOf(above);
  const lines = mergeLines(
    sample.lines,
    odd.map((row) => ({ ...row, red: false, times: 1 })),
  );
  const source = { lines, totalLines: stored.capture.lines, complete: sample.complete, mask: maskerFor(stored) };
  const excerpt = createExcerpt(source, Math.min(ROW_BYTES, limit / 3));
  const oddIndices = odd.map(({ number }) => lines.findIndex((line) => line.number === number));
  const first = Array.from({ length: FIRST_ROWS }, (_, index) => index);
  for (const index of [0, 1, ...oddIndices, ...first, lines.length - 1]) excerpt.add(index, limit);
  return [...above, ...excerpt.render()];
}

/** Rows that describe JSON or a table; `undefined` for any other output. */
export function describeData(output: Output, sample: Sample, maxBytes: number): string[] | undefined {
  return jsonRows(output, maxBytes) ?? (output.stored.capture.check ? undefined : tableRows(output, sample, maxBytes));
}
