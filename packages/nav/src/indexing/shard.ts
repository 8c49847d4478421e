import { crc32 } from "node:zlib";
import type { Stamp } from "../files/stamps.ts";
import type { FileRecord } from "./record.ts";

/** The index is stored in this many pieces, so that one edit rewrites one of them. */
export const SHARDS = 64;
/** Raise this when the same text would get another record. */
const FORMAT = 2;
const HEAD_BYTES = 12;

/** One file in a shard. */
export interface Filed {
  /** The stamp that the file had when it was read. */
  stamp: Stamp | null;
  /** Absent while it is only on disk. */
  record: FileRecord | undefined;
  /** The number of the last call that found the file unchanged. */
  checkedIn: number;
}

/** Some files' records. */
export type Shard = Map<string, Filed>;

type Row = [file: string, stamp: Stamp | null, length: number];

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
  const held = [...shard].flatMap(([file, { stamp, record }]) => (record ? [{ file, stamp, record }] : []));
  const rows = held.map(({ file, stamp, record }): Row => [file, stamp, record.length]);
  const table = Buffer.from(JSON.stringify(rows));
  let offset = HEAD_BYTES + padded(table.length);
  const bytes = Buffer.alloc(held.reduce((sum, { record }) => sum + record.byteLength, offset));
  bytes.writeUInt32LE(bytes.length, 4);
  bytes.writeUInt32LE(table.length, 8);
  table.copy(bytes, HEAD_BYTES);
  for (const { record } of held) {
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
  const rows = JSON.parse(bytes.toString("utf8", HEAD_BYTES, HEAD_BYTES + tableBytes)) as Row[];
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  let offset = aligned.byteOffset + HEAD_BYTES + padded(tableBytes);
  const shard: Shard = new Map();
  const { buffer } = aligned;
  for (const [file, stamp, length] of rows) {
    shard.set(file, { stamp, record: new Uint32Array(buffer, offset, length), checkedIn: 0 });
    offset += length * 4;
  }
  return shard;
}
