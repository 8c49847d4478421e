import { writeSync } from "node:fs";
import { errorCode } from "@x/core/internal";

/**
 * Writes all of `content` to stdout (1) or stderr (2), and says whether anyone is still reading. It goes around
 * `process.stdout`, which is slow to set up and loses output on a pipe inside Codex's sandbox.
 */
export function write(fd: 1 | 2, content: string | Uint8Array): boolean {
  // Only Node's own stream converts text for a Windows console.
  if (process.platform === "win32" && typeof content === "string") {
    const stream = fd === 1 ? process.stdout : process.stderr;
    if (stream.isTTY) return stream.write(content) || true;
  }
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(fd, bytes, at);
    } catch (error) {
      if (errorCode(error) === "EPIPE" || errorCode(error) === "EOF") return false;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
  return true;
}
