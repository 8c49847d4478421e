import { isUtf8 } from "node:buffer";

/** Enough of a file to tell text from binary. */
const HEAD_BYTES = 8192;

/** Older encodings cannot be told apart in a short text, so all that is not Unicode is read as the commonest of them. */
function detectEncoding(bytes: Uint8Array): string {
  // `require` keeps this synchronous, and loads the library only for a file that needs it.
  const chardet: typeof import("chardet") = require("chardet");
  const unicode = chardet.analyse(bytes).find(({ name, confidence }) => /^UTF-(8|16)/.test(name) && confidence > 20);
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
