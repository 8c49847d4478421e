import { readFileSync } from "node:fs";
import { errorCode } from "../errors.ts";
import { decodeText } from "../text/decode.ts";

/** A file's bytes, or `undefined` if it is not there. A file that is there but cannot be read throws. */
export function readBytesIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** A file's text as `decodeText` gives it, or `undefined` if it is not there. */
export function readIfPresent(file: string): string | undefined {
  const bytes = readBytesIfPresent(file);
  return bytes && decodeText(bytes);
}
