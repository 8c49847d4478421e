// A hook wants only the latest of a transcript, which may be very long.
import { errorCode } from "@x/core/internal";
import { type Json, parseLine } from "./json.ts";
import { linesBackward } from "./lines.ts";
import { type Source, withSource } from "./source.ts";

export const MIB = 1 << 20;

/** Entries from the end that hold one of `needles`. No other line is parsed. */
export function* entriesWith(source: Source, needles: string[], maxBytes: number): Generator<Json> {
  for (const { bytes } of linesBackward(source, maxBytes)) {
    const entry = needles.some((needle) => bytes?.includes(needle)) && parseLine(bytes);
    if (entry) yield entry;
  }
}

export function ifPresent<T>(file: string | null | undefined, use: (source: Source) => T): T | undefined {
  try {
    return file ? withSource(file, use) : undefined;
  } catch (error) {
    if (errorCode(error) === "not-found") return undefined;
    throw error;
  }
}
