import { hashOf } from "@x/core/internal";
import { readOwnFile } from "./folders.ts";
import { countNewlines } from "./newlines.ts";
import { corrupt, loadRecord, type Segment, type Stored, segmentFile } from "./record.ts";

/** A stretch of a capture's exact bytes. */
export interface Piece {
  bytes: Buffer;
  offset: number;
  /** The line that its first byte lies on. */
  line: number;
  /** Whether output before it was dropped. */
  afterGap: boolean;
}

function readSegment({ dir, capture }: Stored, segment: Segment): Buffer | undefined {
  const packed = readOwnFile(segmentFile(dir, capture.id, segment.index, "gz"));
  if (!packed) return undefined;
  let bytes: Buffer;
  try {
    const { gunzipSync } = process.getBuiltinModule("node:zlib");
    bytes = gunzipSync(packed, {
      maxOutputLength: 8 << 20,
      chunkSize: Math.min(4 << 20, Math.max(1024, segment.bytes + 1)),
    });
  } catch (error) {
    throw corrupt(capture.id, `part ${segment.index} does not decompress (${(error as Error).message})`);
  }
  if (hashOf(bytes) !== segment.sha256) throw corrupt(capture.id, `part ${segment.index} fails its checksum`);
  return bytes;
}

/** A capture's bytes, checked, one segment at a time. It starts with the segment that holds `from`. */
export function* readPieces(start: Stored, from: { line?: number; offset?: number } = {}): Generator<Piece> {
  let stored = start;
  const before = (part: Pick<Segment, "line" | "offset">): boolean =>
    part.line < (from.line ?? 0) || part.offset <= (from.offset ?? -1);
  let index = [...stored.segments, ...(stored.open ? [stored.open] : [])].findLast(before)?.index ?? 0;
  let expected: number | undefined;
  for (;;) {
    const segment = stored.segments.find((part) => part.index >= index);
    const part = segment ?? stored.open;
    if (!part) return;
    const bytes = segment
      ? readSegment(stored, segment)
      : readOwnFile(segmentFile(stored.dir, stored.capture.id, part.index, "raw"));
    if (bytes) {
      yield { bytes, offset: part.offset, line: part.line, afterGap: part.offset !== (expected ?? part.offset) };
      if (!segment) return;
      expected = part.offset + bytes.length;
      index = part.index + 1;
      continue;
    }
    // A running capture's recorder may have compressed or dropped this part since the record was read.
    const latest = loadRecord(stored.dir, stored.capture.id);
    if (latest && latest.open?.index !== stored.open?.index) stored = latest;
    else if (segment) throw corrupt(stored.capture.id, `part ${part.index} is missing`);
    else return;
  }
}

/** Brings the size of a capture that was still being written up to date. */
export function measure(stored: Stored): Stored {
  if (!stored.open || stored.capture.endedAt) return stored;
  Object.assign(stored.capture, { bytes: stored.open.offset, lines: stored.open.line - 1 });
  for (const { bytes, offset, line } of readPieces(stored, { offset: stored.open.offset })) {
    stored.capture.bytes = offset + bytes.length;
    stored.capture.lines = line + countNewlines(bytes) - (bytes.length === 0 || bytes.at(-1) === 10 ? 1 : 0);
  }
  return stored;
}

/** The first `maxBytes` of a capture. */
export function readStart(stored: Stored, maxBytes: number): Buffer {
  const pieces: Buffer[] = [];
  let size = 0;
  for (const { bytes, afterGap } of readPieces(stored)) {
    if (afterGap) break;
    pieces.push(bytes);
    size += bytes.length;
    if (size >= maxBytes) break;
  }
  return Buffer.concat(pieces, Math.min(size, maxBytes));
}
