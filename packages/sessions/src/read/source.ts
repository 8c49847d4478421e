import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { WaymarkError } from "@x/core";

/** A transcript's bytes as UTF-8, up to the size that it had when it was opened. */
export interface Source {
  size: number;
  read(start: number, length: number): Buffer;
  close(): void;
}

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
  if (read(0, 4).includes(0)) {
    closeSync(fd);
    throw new WaymarkError("invalid", `${file} is not a transcript: it is not UTF-8 text.`);
  }
  return { size, read, close: () => closeSync(fd) };
}

export function withSource<T>(file: string, use: (source: Source) => T): T {
  const source = openSource(file);
  try {
    return use(source);
  } finally {
    source.close();
  }
}
