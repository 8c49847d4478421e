import { readFileSync } from "node:fs";
import { errorCode, WaymarkError } from "../errors.ts";
import { decodeText } from "../text/decode.ts";

/** A file's bytes, or `undefined` if it is not there. A file that is there but cannot be read throws. */
export function readBytesIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    // Node's own error for this names no file.
    if (errorCode(error) === "EISDIR") {
      throw new WaymarkError("storage", `${file} is a folder, where a file should be.`, { hint: "Move it away." });
    }
    throw error;
  }
}

/** A file's text as `decodeText` gives it, or `undefined` if it is not there. */
export function readIfPresent(file: string): string | undefined {
  const bytes = readBytesIfPresent(file);
  return bytes && decodeText(bytes);
}
