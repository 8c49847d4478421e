import fc from "fast-check";
import { expect, it } from "vitest";
import { clip, decodeText, fitText, looksBinary, searchTerms, stripControls } from "../internal/index.ts";

it("never exceeds a budget or splits a character", () => {
  const holds = fc.property(fc.string({ unit: "grapheme", maxLength: 200 }), fc.nat(300), (text, budget) => {
    for (const cut of [clip(text, budget), fitText(text, budget)]) {
      expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(budget);
      expect(cut.includes("\ufffd")).toBe(cut.includes("\ufffd") && text.includes("\ufffd"));
    }
  });
  fc.assert(holds, { seed: 1 });
});

it("reads a text the same however it was saved", () => {
  const text = "café – menu\nsecond line\n";
  const crlf = text.replaceAll("\n", "\r\n");
  for (const bytes of [
    Buffer.from(`\ufeff${crlf}`),
    Buffer.from(`\ufeff${crlf}`, "utf16le"),
    Buffer.from(`\ufeff${crlf}`, "utf16le").swap16(),
    Buffer.from(crlf, "utf16le"),
    Buffer.from(text.replace("–", "\x96").replaceAll("\n", "\r"), "latin1"),
  ]) {
    expect(decodeText(bytes)).toBe(text);
  }
});

it.each(["café", "Größe", "// señor", "'déjà', £5"])("reads %s in Windows-1252, however short", (text) => {
  expect(decodeText(Buffer.from(text, "latin1"))).toBe(text);
});

it("tells binary files from UTF-16", () => {
  expect(looksBinary(Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10", "latin1"))).toBe(true);
  expect(looksBinary(Buffer.from("abc\0def"))).toBe(true);
  expect(looksBinary(Buffer.from("# Notes\n", "utf16le"))).toBe(false);
});

it("strips terminal sequences and bidi controls but keeps tabs and newlines", () => {
  expect(stripControls("\x1b[1;31ma\x1b]8;;x\x1b\\b\u202e\tc\x07\n")).toBe("ab\tc\n");
});

it("splits identifiers, stems words, drops stop words and pairs Chinese characters", () => {
  expect(searchTerms("The HTTPServer is running user_ids 数据库")).toEqual([
    "httpserver",
    "http",
    "server",
    "run",
    "userid",
    "user",
    "id",
    "数据",
    "据库",
  ]);
});
