import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";

const CHUNK_BYTES = 1 << 20;

/** A file's bytes in flat memory. A command may have put anything at the path, so only a regular file is read. */
export function* chunksOf(file: string): Generator<Buffer> {
  const fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    if (!fstatSync(fd).isFile()) throw new Error(`${file} is not a regular file.`);
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const count = readSync(fd, chunk);
      if (count === 0) return;
      yield chunk.subarray(0, count);
    }
  } finally {
    closeSync(fd);
  }
}

/** The first MiB of a file as text, or `undefined` if it cannot be read. */
export function headOf(file: string): string | undefined {
  try {
    const [first] = chunksOf(file);
    return first?.toString() ?? "";
  } catch {
    return undefined;
  }
}
