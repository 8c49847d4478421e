import { lstatSync, readFileSync, rmSync } from "node:fs";
import { decodeText, looksBinary, WaymarkError, writeDurably } from "@x/core/internal";

/** A Markdown file that we share with a person. */
export interface ManagedFile {
  /** Empty if the file is not there. */
  text: string;
  /** Writes it back with the line endings, byte order mark and mode that it had. Empty text removes it. */
  save(text: string): void;
}

function encodeLike(original: Buffer, text: string): Buffer {
  const lines = /\r\0?\n/.test(original.toString("latin1")) ? text.replaceAll("\n", "\r\n") : text;
  if (original[0] === 0xff && original[1] === 0xfe) return Buffer.from(`\ufeff${lines}`, "utf16le");
  if (original[0] === 0xfe && original[1] === 0xff) return Buffer.from(`\ufeff${lines}`, "utf16le").swap16();
  return Buffer.from(original.toString("utf8", 0, 3) === "\ufeff" ? `\ufeff${lines}` : lines);
}

/** Throws if the file is there and cannot be read as text, so that it is never written over. */
export function openManagedFile(path: string, { isPrivate = true } = {}): ManagedFile {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new WaymarkError("refused", "it is not a regular file");
  const bytes = stats ? readFileSync(path) : Buffer.alloc(0);
  if (looksBinary(bytes)) throw new WaymarkError("corrupt", "it is not text");
  const text = decodeText(bytes);
  return {
    text,
    save(next) {
      if (next === text) return;
      if (next === "") rmSync(path, { force: true });
      else writeDurably(path, encodeLike(bytes, next), { isPrivate });
    },
  };
}
