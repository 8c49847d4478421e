import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText, errorCode, formatBytes, looksBinary, stripControls, WaymarkError } from "@x/core/internal";

const absent = (error: unknown): boolean => errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";

/** A module's name from what a person typed or called its file: `Paper Reading.md` is `paper-reading`. */
export function moduleName(given: string): string {
  const name = given.normalize("NFC").trim().toLowerCase();
  return name.replace(/\.md$/, "").replace(/[\s_]+/g, "-");
}

/** The Markdown files of a folder as `[module name, path]`. */
export function moduleFiles(dir: string): Array<[string, string]> {
  try {
    const files = readdirSync(dir).filter((file) => /^[\p{L}\p{N}][\p{L}\p{N}\p{M} ._-]{0,63}\.md$/iu.test(file));
    return files.sort().map((file) => [moduleName(file), join(dir, file)]);
  } catch (error) {
    if (absent(error)) return [];
    throw error;
  }
}

/** A policy file's text, or `undefined` if there is no such file. A policy is never cut short, so a long one throws. */
export function readPolicyFile(file: string, maxBytes: number): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new WaymarkError("invalid", `${file} is not a file.`);
    // UTF-16 takes twice the room, so the limit applies to the decoded text.
    const bytes = stats.size <= 4 * maxBytes ? readFileSync(file) : undefined;
    if (bytes && looksBinary(bytes)) throw new WaymarkError("invalid", `${file} is not text.`);
    const text =
      bytes &&
      stripControls(decodeText(bytes))
        .replace(/[ \t]+$/gm, "")
        .trim();
    if (text !== undefined && Buffer.byteLength(text) <= maxBytes) return text;
    throw new WaymarkError("limit", `${file} is over its limit of ${formatBytes(maxBytes)}.`);
  } catch (error) {
    if (absent(error)) return undefined;
    throw error;
  }
}
