import { isUtf8 } from "node:buffer";

function utf16Order(bytes: Uint8Array): "le" | "be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "be";
  // With no mark, UTF-16 shows as a zero in every other byte.
  const pairs = Math.min(bytes.length >> 1, 128);
  let even = 0;
  let odd = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[2 * pair] === 0) even++;
    if (bytes[2 * pair + 1] === 0) odd++;
  }
  if (odd > pairs * 0.6 && even === 0) return "le";
  return even > pairs * 0.6 && odd === 0 ? "be" : undefined;
}

// Bytes 0x80 to 0x9f of Windows-1252. Node's own decoder reads them as Latin-1 in some versions.
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

function decode(bytes: Buffer): string {
  const order = utf16Order(bytes);
  if (order) {
    const whole = bytes.subarray(0, bytes.length & ~1);
    return (order === "le" ? whole : Buffer.from(whole).swap16()).toString("utf16le");
  }
  const text = bytes.toString("utf8");
  // A UTF-8 file with a damaged byte still holds other characters that only UTF-8 explains.
  if (isUtf8(bytes) || /[^\0-\x7f\ufffd]/.test(text)) return text;
  return bytes.toString("latin1").replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}

/** A text file as people save it (UTF-8, UTF-16 or Windows-1252; any line ending), with no BOM and `\n` endings. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).replace(/^\ufeff+/, "");
  return text.includes("\r") ? text.replace(/\r*\n|\r/g, "\n") : text;
}

/** Whether the start of a file holds bytes that no text does. UTF-16 counts as text. */
export function looksBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, 8192).includes(0) && !utf16Order(bytes);
}
