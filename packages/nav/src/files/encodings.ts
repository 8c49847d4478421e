// ripgrep reads UTF-8, and UTF-16 that has a byte order mark. Other text has to be searched again, with its encoding named.
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { encodingOf, looksBinary } from "@x/core/internal";

const MAX_BYTES = 32 << 20;
const HEAD_BYTES = 8192;

/** Arguments that list the files which start like UTF-16: plain characters, each beside a zero byte. */
export const MAYBE_UTF16: string[] = [
  "--text",
  `--max-filesize=${MAX_BYTES}`,
  String.raw`--regexp=(?-u)(?:[\t -~]\x00){4}`,
];

/** Arguments that list the text files with a byte that UTF-8 does not allow where it stands. */
export const MAYBE_LEGACY: string[] = [
  String.raw`--regexp=(?-u)(?:^|[\x00-\x7f])[\x80-\xbf]|[\xc0-\xff](?:[^\x80-\xbf]|$)|[\xe0-\xff][\x80-\xbf](?:[^\x80-\xbf]|$)`,
];

/** Plain ASCII text is found in Windows-1252 as it is. Anything that could match another character is not. */
export function dependsOnEncoding(args: readonly string[]): boolean {
  const isLiteral = args.includes("--fixed-strings");
  const patterns = args.filter((arg) => arg.startsWith("--regexp="));
  return patterns.some((pattern) => /[^\0-\x7f]/.test(pattern) || (!isLiteral && /\.|\[\^|\\[wWSDpPxu]/.test(pattern)));
}

function headOf(path: string): Buffer {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  const handle = openSync(path, "r");
  try {
    return head.subarray(0, readSync(handle, head));
  } finally {
    closeSync(handle);
  }
}

/** The encoding that a file has to be searched in; `undefined` for UTF-8, and for a file that is not text. */
export function otherEncodingOf(path: string): string | undefined {
  try {
    if (statSync(path).size > MAX_BYTES || looksBinary(headOf(path))) return undefined;
    const bytes = readFileSync(path);
    // No text has three zero bytes in a row.
    if (bytes.includes(Buffer.alloc(3))) return undefined;
    const encoding = encodingOf(bytes);
    return encoding === "UTF-8" ? undefined : encoding;
  } catch {
    // The search itself reports a file that cannot be read.
    return undefined;
  }
}
