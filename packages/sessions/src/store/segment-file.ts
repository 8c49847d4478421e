import { crc32 } from "node:zlib";
import { readBytesIfPresent } from "@x/core/internal";
import type { Postings } from "../search/postings.ts";

/** The numbers kept for each turn, by position in its row. No text is kept: a hit is read again from its transcript. */
export const ROW = { offset: 0, context: 1, line: 2, time: 3, length: 4, traits: 5, identity: 6, size: 7 } as const;

/** The index of a run of one transcript's turns. */
export interface Segment {
  rows: Float64Array;
  postings: Postings;
}

/** Raise it whenever terms, postings or the turns that a transcript gives change. Each version has its own folder. */
export const INDEX_VERSION = 2;

const bytesOf = (array: ArrayBufferView): Buffer => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

/** Four counts (checksum, note bytes, row numbers, postings), a JSON note padded to 8 bytes, then the arrays. */
export function encodeSegment({ rows, postings }: Segment, note: unknown): Buffer {
  const json = Buffer.from(JSON.stringify(note));
  const padded = Buffer.concat([json, Buffer.alloc(-json.length & 7, " ")]);
  const counts = Uint32Array.of(0, padded.length, rows.length, postings.keys.length);
  const bytes = Buffer.concat([counts, padded, rows, postings.keys, postings.values, postings.checks].map(bytesOf));
  bytes.writeUInt32LE(crc32(bytes.subarray(4)));
  return bytes;
}

/** `undefined` if the file is missing or damaged, in which case its transcript is indexed again. */
export function readSegment(file: string): (Segment & { note: unknown }) | undefined {
  const read = readBytesIfPresent(file);
  if (!read || read.length < 16 || read.readUInt32LE() !== crc32(read.subarray(4))) return undefined;
  const { buffer, byteOffset } = read.byteOffset % 8 ? Uint8Array.from(read) : read;
  const [, noteBytes = 0, numbers = 0, size = 0] = new Uint32Array(buffer, byteOffset, 4);
  const rowsAt = byteOffset + 16 + noteBytes;
  const keysAt = rowsAt + 8 * numbers;
  return {
    note: JSON.parse(read.toString("utf8", 16, 16 + noteBytes)),
    // Copied, so that dropping the postings frees the file's bytes.
    rows: new Float64Array(buffer, rowsAt, numbers).slice(),
    postings: {
      keys: new Uint32Array(buffer, keysAt, size),
      values: new Uint32Array(buffer, keysAt + 4 * size, size),
      checks: new Uint16Array(buffer, keysAt + 8 * size, size),
    },
  };
}
