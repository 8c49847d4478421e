import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { decodeText, WaymarkError } from "@x/core";

/** A transcript's bytes as UTF-8, up to the size that it had when it was opened. */
export interface Source {
  size: number;
  read(start: number, length: number): Buffer;
  close(): void;
}

const MAX_RESAVED_BYTES = 128 << 20;

export function openSource(file: string): Source {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new WaymarkError("not-found", `There is no transcript file at ${file}.`);
  }
  const fd = openSync(file, "r");
  const { size } = fstatSync(fd);
  const read = (start: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - start)));
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
  };
  const head = read(0, 1024);
  const resaved = head.subarray(0, 4).includes(0) || (head.includes("}\r{") && !head.includes(10));
  if (!resaved || size > MAX_RESAVED_BYTES) return { size, read, close: () => closeSync(fd) };
  // No host writes UTF-16 or bare carriage returns, but an editor may have.
  closeSync(fd);
  const bytes = Buffer.from(decodeText(readFileSync(file)));
  return { size: bytes.length, read: (start, length) => bytes.subarray(start, start + length), close() {} };
}

export function withSource<T>(file: string, use: (source: Source) => T): T {
  const source = openSource(file);
  try {
    return use(source);
  } finally {
    source.close();
  }
}
