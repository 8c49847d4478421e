import { decodeText, readStdinBytes } from "@x/core/internal";

/** All of stdin as text. More than `maxBytes` is refused. */
export function readStdin(maxBytes = 16 << 20): string {
  return decodeText(readStdinBytes(maxBytes));
}
