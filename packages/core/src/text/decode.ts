import { isUtf8 } from "node:buffer";

/** UTF-16 shows by its mark, or by a zero in every other byte. */
function utf16Of(bytes: Uint8Array): string | undefined {
  const start = bytes.subarray(0, Math.min(256, bytes.length & ~1));
  const zeros = (side: number): number => start.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const mostlyZero = (side: number): boolean => zeros(side) > start.length * 0.3 && zeros(1 - side) === 0;
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || mostlyZero(1)) return "utf-16le";
  return (bytes[0] === 0xfe && bytes[1] === 0xff) || mostlyZero(0) ? "utf-16be" : undefined;
}

/** A UTF-8 file with a damaged byte still holds other characters that only UTF-8 explains. */
const isMostlyUtf8 = (bytes: Uint8Array): boolean =>
  isUtf8(bytes) || /[^\0-\x7f\ufffd]/.test(Buffer.from(bytes).toString());

/** A text file as people save it (UTF-8, UTF-16 or Windows-1252; any line ending), with no BOM and `\n` endings. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = utf16Of(bytes) ?? (isMostlyUtf8(bytes) ? "utf-8" : "windows-1252");
  // Except in a stream, some versions of Node read Windows-1252 as Latin-1.
  const text = new TextDecoder(encoding).decode(bytes, { stream: encoding !== "utf-8" }).replace(/^\ufeff+/, "");
  return text.includes("\r") ? text.replace(/\r*\n|\r/g, "\n") : text;
}

/** Whether the start of a file holds bytes that no text does. UTF-16 counts as text. */
export function looksBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, 8192).includes(0) && !utf16Of(bytes);
}
