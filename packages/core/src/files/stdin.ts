import { readSync } from "node:fs";
import { errorCode, WaymarkError } from "../errors.ts";
import { formatBytes } from "../text/bounded.ts";

/** All of stdin. Reading stops with an error as soon as there is more than `maxBytes`. */
export function readStdinBytes(maxBytes: number): Buffer {
  const buffer = Buffer.allocUnsafe(1 << 16);
  const chunks: Buffer[] = [];
  for (let size = 0; size <= maxBytes; ) {
    try {
      const count = readSync(0, buffer);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(buffer.subarray(0, count)));
      size += count;
    } catch (error) {
      if (errorCode(error) === "EOF") return Buffer.concat(chunks);
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
  throw new WaymarkError("limit", `The input is larger than ${formatBytes(maxBytes)}.`);
}
