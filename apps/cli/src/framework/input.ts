import { readSync } from "node:fs";
import { decodeText, errorCode, formatBytes, WaymarkError } from "@x/core";

/** All of stdin as text. More than `maxBytes` is refused. */
export function readStdin(maxBytes = 16 << 20): string {
  const chunks: Buffer[] = [];
  for (let size = 0; ; ) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    try {
      const count = readSync(0, chunk);
      if (count === 0) break;
      chunks.push(chunk.subarray(0, count));
      size += count;
    } catch (error) {
      if (errorCode(error) === "EOF") break;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
    if (size > maxBytes) throw new WaymarkError("limit", `The input is larger than ${formatBytes(maxBytes)}.`);
  }
  return decodeText(Buffer.concat(chunks));
}
