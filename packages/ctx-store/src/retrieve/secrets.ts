import { StringDecoder } from "node:string_decoder";
import { readPieces } from "../store/reader.ts";
import type { Stored } from "../store/record.ts";
import { maskerOf } from "./masker.ts";

const MAX_VALUES = 5000;

/** The values that are masked anywhere in a capture, for a command that is given its exact bytes. */
export function secretsOf(stored: Stored): string[] {
  const { find } = maskerOf(stored);
  const values = new Set(stored.secrets);
  const decoder = new StringDecoder("utf8");
  let lastLine = "";
  for (const { bytes } of readPieces(stored)) {
    if (values.size >= MAX_VALUES) break;
    const text = lastLine + decoder.write(bytes);
    for (const { start, end } of find(text)) {
      for (const line of text.slice(start, end).split(/\s*\n\s*/)) values.add(line);
    }
    lastLine = text.slice(text.lastIndexOf("\n") + 1).slice(-16_000);
  }
  return [...values];
}
