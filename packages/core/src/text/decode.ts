import { isUtf8 } from "node:buffer";
import type { Context, Recogniser } from "chardet/lib/encoding/index.js";

/** Enough of a file to tell text from binary. */
const HEAD_BYTES = 8192;

/** Older encodings cannot be told apart in a short text, so all that is not Unicode is read as the commonest of them. */
function detectEncoding(bytes: Uint8Array): string {
  // chardet's own entry would add its tables of other encodings, 38 KB, to the start of every command.
  const {
    UTF_16BE,
    UTF_16LE,
  }: typeof import("chardet/lib/encoding/unicode.js") = require("chardet/lib/encoding/unicode.js");
  const { default: Utf8 }: { default: new () => Recogniser } = require("chardet/lib/encoding/utf8.js");
  const input = { rawInput: bytes, rawLen: bytes.length } as Context;
  const matches = [new Utf8(), new UTF_16BE(), new UTF_16LE()].flatMap((each) => each.match(input) ?? []);
  const [unicode] = matches.filter(({ confidence }) => confidence > 20).sort((a, b) => b.confidence - a.confidence);
  return unicode?.name ?? (isUtf8(bytes) ? "UTF-8" : "windows-1252");
}

const hasZeroByte = (bytes: Uint8Array): boolean => bytes.subarray(0, HEAD_BYTES).includes(0);

/** The encoding that `decodeText` reads these bytes in. */
export function encodingOf(bytes: Uint8Array): string {
  return isUtf8(bytes) && !hasZeroByte(bytes) ? "UTF-8" : detectEncoding(bytes);
}

/** A text file as people save it (UTF-8, UTF-16 or Windows-1252; any line ending), with no BOM and `\n` endings. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  // Except in a stream, some versions of Node read Windows-1252 as Latin-1.
  const text = new TextDecoder(encoding).decode(bytes, { stream: encoding !== "UTF-8" }).replace(/^\ufeff+/, "");
  return text.includes("\r") ? text.replace(/\r*\n|\r/g, "\n") : text;
}

/** Whether the start of a file holds bytes that no text does. UTF-16 counts as text. */
export function looksBinary(bytes: Uint8Array): boolean {
  return hasZeroByte(bytes) && !detectEncoding(bytes.subarray(0, HEAD_BYTES)).startsWith("UTF-16");
}
