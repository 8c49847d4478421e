import { countNewlines } from "../store/newlines.ts";
import { TROUBLE } from "./clean.ts";

/** Whole lines of output, and the number of the first. */
export interface Block {
  bytes: Buffer;
  firstLine: number;
  lines: number;
}

const BLOCK_BYTES = 256 << 10;
const BLOCK_LINES = 4000;
const EDGE_BYTES = 4096;
const ELLIPSIS = Buffer.from(" … ");

/** Regroups a stream into blocks of whole lines. Of a line longer than a block it keeps the ends and the first trouble. */
export function createBlockSplitter(onBlock: (block: Block) => void): {
  push(chunk: Buffer, count?: number): void;
  /** Ends the present line, and says which line comes next after a gap. */
  flush(nextLine?: number): void;
} {
  let pending: Buffer[] = [];
  let size = 0;
  let newlines = 0;
  let firstLine = 1;
  let overlong: { start: Buffer; trouble?: Buffer } | undefined;

  function emit(bytes: Buffer): void {
    const kept = overlong ? [overlong.start, overlong.trouble].flatMap((part) => (part ? [part, ELLIPSIS] : [])) : [];
    onBlock({ bytes: overlong ? Buffer.concat([...kept, bytes]) : bytes, firstLine, lines: newlines });
    firstLine += newlines;
    overlong = undefined;
    newlines = 0;
  }

  function drain(): void {
    const bytes = Buffer.concat(pending);
    let cut = bytes.lastIndexOf(10) + 1;
    if (cut > 0) emit(bytes.subarray(0, cut));
    else {
      overlong ??= { start: Buffer.from(bytes.subarray(0, EDGE_BYTES)) };
      const at = overlong.trouble ? -1 : bytes.toString("latin1").search(TROUBLE);
      if (at >= 0) overlong.trouble = Buffer.from(bytes.subarray(Math.max(0, at - 500), at + 500));
      cut = bytes.length - EDGE_BYTES;
    }
    pending = [Buffer.from(bytes.subarray(cut))];
    size = bytes.length - cut;
  }

  return {
    push(chunk, count) {
      for (let at = 0; at < chunk.length; at += 1 << 16) {
        const piece = chunk.subarray(at, at + (1 << 16));
        pending.push(piece);
        size += piece.length;
        newlines += (piece.length === chunk.length ? count : undefined) ?? countNewlines(piece);
        if (size >= BLOCK_BYTES || newlines >= BLOCK_LINES) drain();
      }
    },
    flush(nextLine) {
      if (size > 0) emit(Buffer.concat(pending));
      pending = [];
      size = 0;
      if (nextLine !== undefined) firstLine = nextLine;
    },
  };
}
