import { StringDecoder } from "node:string_decoder";
import { maskKeyBlocks, visibleText } from "../digest/clean.ts";
import { createSampler, type Sample } from "../digest/sample.ts";
import { readPieces } from "../store/reader.ts";
import type { Stored } from "../store/record.ts";

/** A line of a capture and its number, from 1. */
export interface NumberedLine {
  number: number;
  text: string;
}

/** Longer lines are cut here when read as text; `raw` still has all of them. */
export const MAX_LINE_CHARS = 64 << 20;
const BATCH_BYTES = 512 << 10;

/** A capture's lines from `from` on, a batch at a time, as a screen would show them. Only private keys are masked yet. */
export function* batchesOf(stored: Stored, from = 1): Generator<NumberedLine[]> {
  let decoder = new StringDecoder("utf8");
  let carry = "";
  let number: number | undefined;
  let gathering = false;
  function take(text: string): NumberedLine[] {
    const batch: NumberedLine[] = [];
    for (const raw of maskKeyBlocks(text).split("\n")) {
      number ??= 1;
      if (number >= from) batch.push({ number, text: visibleText(raw) });
      number++;
    }
    return batch;
  }
  for (const piece of readPieces(stored, { line: from })) {
    if (piece.afterGap) {
      if (carry) yield take(carry);
      [decoder, carry, number] = [new StringDecoder("utf8"), "", undefined];
    }
    number ??= piece.line;
    for (let at = 0; at < piece.bytes.length; at += BATCH_BYTES) {
      const text = decoder.write(piece.bytes.subarray(at, at + BATCH_BYTES));
      // A batch waits once for the end of a key that it begins, so that the key is masked whole.
      gathering = !gathering && /BEGIN [A-Z ]*PRIVATE KEY/.test(text.slice(-16_000));
      const cut = gathering ? -1 : text.lastIndexOf("\n");
      if (cut >= 0) {
        yield take(carry + text.slice(0, cut));
        carry = text.slice(cut + 1);
      } else if (carry.length < MAX_LINE_CHARS) carry += text;
    }
  }
  carry += decoder.end();
  if (carry) yield take(carry.replace(/\n$/, ""));
}

export function* linesOf(stored: Stored, from = 1): Generator<NumberedLine> {
  for (const batch of batchesOf(stored, from)) yield* batch;
}

/** The sample of a capture on disk. */
export function sampleStored(stored: Stored, interest?: RegExp): Sample {
  const sampler = createSampler(interest);
  for (const { bytes, line, afterGap } of readPieces(stored)) {
    if (afterGap) sampler.skipTo(line);
    sampler.push(bytes);
  }
  return sampler.finish();
}
