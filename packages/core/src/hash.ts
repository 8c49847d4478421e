import { createHash } from "node:crypto";
import { sha256 } from "@noble/hashes/sha2";

/** Loading node:crypto takes longer than a hook's few short hashes do without it. */
const SHORT = 1024;
const FEW = 32;
let count = 0;

/** SHA-256 in hex, cut to `length` digits. */
export function hashOf(content: string | Uint8Array, length = 64): string {
  if (content.length <= SHORT && count++ < FEW) {
    return Buffer.from(sha256(Buffer.from(content)))
      .toString("hex")
      .slice(0, length);
  }
  return createHash("sha256").update(content).digest("hex").slice(0, length);
}
