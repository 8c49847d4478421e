import { crc32 } from "node:zlib";
import type { FileRecord } from "./record.ts";

/** The index is stored in this many pieces, so that one edit rewrites one of them. */
export const SHARDS = 64;
/** Raise this when the same text would get another record. */
const FORMAT = 1;
const HEAD_BYTES = 12;

/** Some files' records, each with the stamp that the file had. */
export type Shard = Map<string, { stamp: string | undefined; record: FileRecord }>;

/** The shard that a file belongs to. */
export function shardNumber(file: string): number {
  let sum = 0;
  for (let at = 0; at < file.length; at++) sum = (sum * 31 + file.charCodeAt(at)) & 0xffff;
  return sum % SHARDS;
}

/** The name under which a shard is cached. */
export const shardKey = (number: number): string => `\0index ${FORMAT} ${number}`;

const padded = (bytes: number): number => Math.ceil(bytes / 4) * 4;

/** A shard as bytes: a checksum, its length, the length of a JSON table of files, that table, and the records. */
export function packShard(shard: Shard): Buffer {
  const rows = [...shard].map(([file, { stamp, record }]) => [file, stamp ?? "", record.length]);
  const table = Buffer.from(JSON.stringify(rows));
  let offset = HEAD_BYTES + padded(table.length);
  const bytes = Buffer.alloc([...shard.values()].reduce((sum, { record }) => sum + record.byteLength, offset));
  bytes.writeUInt32LE(bytes.length, 4);
  bytes.writeUInt32LE(table.length, 8);
  table.copy(bytes, HEAD_BYTES);
  for (const { record } of shard.values()) {
    bytes.set(new Uint8Array(record.buffer, record.byteOffset, record.byteLength), offset);
    offset += record.byteLength;
  }
  bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
  return bytes;
}

/** The shard in `bytes`, or `undefined` if they are damaged. Its records are views of the bytes. */
export function unpackShard(bytes: Buffer): Shard | undefined {
  if (bytes.length < HEAD_BYTES || bytes.readUInt32LE(4) !== bytes.length) return undefined;
  if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) return undefined;
  const tableBytes = bytes.readUInt32LE(8);
  const rows = JSON.parse(bytes.toString("utf8", HEAD_BYTES, HEAD_BYTES + tableBytes)) as [string, string, number][];
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  let offset = aligned.byteOffset + HEAD_BYTES + padded(tableBytes);
  const shard: Shard = new Map();
  for (const [file, stamp, length] of rows) {
    shard.set(file, { stamp: stamp || undefined, record: new Uint32Array(aligned.buffer, offset, length) });
    offset += length * 4;
  }
  return shard;
}
