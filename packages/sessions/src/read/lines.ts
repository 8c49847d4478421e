import type { Source } from "./source.ts";

export interface Line {
  /** Absent for a line that is too long to hold. */
  bytes: Buffer | undefined;
  start: number;
  /** Where the next line starts. */
  end: number;
  /** False for a last line with no newline, which may still be being written. */
  ended: boolean;
}

const MAX_LINE_BYTES = 32 << 20;
const FIRST_CHUNK = 16 << 10;
const LAST_CHUNK = 256 << 10;

/** False for a blank line, and for a last one that may be half written. */
export const shouldParse = ({ bytes, ended }: Line): boolean => ended && bytes?.toString().trim() !== "";

function whole(pieces: Buffer[], length: number): Buffer | undefined {
  if (length > MAX_LINE_BYTES) return undefined;
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

export function* linesFrom(source: Source, from: number): Generator<Line> {
  let pieces: Buffer[] = [];
  let start = from;
  let at = from;
  for (let size = FIRST_CHUNK; ; size = Math.min(LAST_CHUNK, size * 2)) {
    const chunk = source.read(at, size);
    if (chunk.length === 0) break;
    let begin = 0;
    for (let newline = chunk.indexOf(10); newline >= 0; newline = chunk.indexOf(10, begin)) {
      pieces.push(chunk.subarray(begin, newline));
      begin = newline + 1;
      yield { bytes: whole(pieces, at + newline - start), start, end: at + begin, ended: true };
      pieces = [];
      start = at + begin;
    }
    at += chunk.length;
    if (at - start > MAX_LINE_BYTES) pieces = [];
    else pieces.push(chunk.subarray(begin));
  }
  if (at > start) yield { bytes: whole(pieces, at - start), start, end: at, ended: false };
}

/** Lines from the last to the first, giving up after `maxBytes`. */
export function* linesBackward(source: Source, maxBytes = Infinity): Generator<Omit<Line, "ended">> {
  let pieces: Buffer[] = [];
  let end = source.size;
  let at = source.size;
  for (let size = FIRST_CHUNK; at > 0 && source.size - at < maxBytes; size = Math.min(LAST_CHUNK, size * 2)) {
    const length = Math.min(size, at);
    at -= length;
    let chunk = source.read(at, length);
    for (let newline = chunk.lastIndexOf(10); newline >= 0; newline = chunk.lastIndexOf(10)) {
      const start = at + newline + 1;
      yield { bytes: whole([chunk.subarray(newline + 1), ...pieces], end - start), start, end };
      pieces = [];
      end = start;
      chunk = chunk.subarray(0, newline);
    }
    pieces = end - at > MAX_LINE_BYTES ? [] : [chunk, ...pieces];
  }
  if (at === 0 && end > 0) yield { bytes: whole(pieces, end), start: 0, end };
}
