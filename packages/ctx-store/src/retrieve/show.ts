import { clip, plural, WaymarkError } from "@x/core/internal";
import { type WordHint, withHint } from "../hints.ts";
import { READ_BYTES } from "../run/recording.ts";
import type { Stored } from "../store/record.ts";
import { linesOf } from "./lines.ts";
import { costOf, type Listing, NOTE_BYTES, RETRIEVAL_BYTES } from "./listing.ts";
import { maskerFor } from "./masker.ts";

/** Options of `show`. */
export interface ShowOptions {
  /** `12`, `10-40`, `100-` (to the end), `-50` (the last 50) or `-50:-10`. From the start by default. */
  range?: string;
  /** Start each line at this character, from 1, to read on in a very long one. */
  column?: number;
  /** 40 KB with a range, and 8 KB without. */
  budget?: number;
}

function parseRange(range: string, total: number): [number, number] {
  const [, first, separator, last] = /^\s*(-?\d+)?\s*(-|:|\.\.|,)?\s*(-?\d+)?\s*$/.exec(range) ?? [];
  const place = (text: string): number => (text.startsWith("-") ? Math.max(1, total + 1 + Number(text)) : Number(text));
  const from = place(first ?? "1");
  const to = last ? place(last) : separator || first?.startsWith("-") ? Math.max(from, total) : from;
  if ((first ?? last) !== undefined && from >= 1 && to >= from) return [from, to];
  throw new WaymarkError("usage", `"${range}" is not a range of lines.`, {
    hint: "Lines count from 1. Give 10-40, 100- for the rest, or -50 for the last 50.",
  });
}

/** A range of a capture's lines, masked. */
export function show(stored: Stored, { range, column = 1, budget }: ShowOptions = {}, word?: WordHint): Listing {
  const { id, lines: total, partial } = stored.capture;
  const [from, wanted] = range === undefined ? [1, total] : parseRange(range, total);
  if (from > Math.max(1, total))
    throw new WaymarkError("not-found", `Capture ${id} has only ${plural(total, "line")}.`);
  const to = Math.min(wanted, total);
  const mask = maskerFor(stored);
  const listing: Listing = { id, items: [], omitted: 0, notes: [] };
  let room = Math.max(64, (budget ?? (range === undefined ? RETRIEVAL_BYTES : READ_BYTES)) - NOTE_BYTES);
  let next = from;
  for (const { number, text: original } of linesOf(stored, from)) {
    if (number > next) listing.notes.push(`lines ${next}-${Math.min(to, number - 1)} were not kept`);
    next = Math.max(next, Math.min(number, to + 1));
    if (number > to) break;
    // Masking sees well past both edges, so that no secret is cut in two.
    const lead = Math.min(column - 1, 20_000);
    const line = { number, text: mask(original.slice(column - 1 - lead, column + room + 20_000)).slice(lead) };
    if (costOf(line) > room) {
      if (listing.items.length > 0) break;
      line.text = clip(line.text, room - 16);
      const hint = { kind: "output.column", id, line: number, column: column + line.text.length - 1 } as const;
      listing.notes.push(withHint(`line ${number} has ${original.length} characters`, "; ", hint, word));
    }
    room -= costOf(line);
    listing.items.push(line);
    next = number + 1;
  }
  listing.omitted = Math.max(0, to - next + 1);
  if (listing.omitted > 0) {
    listing.notes.push(
      withHint(plural(listing.omitted, "more line"), ": ", { kind: "output.lines", id, from: next, to }, word),
    );
  }
  if (partial && (listing.notes.length > 0 || stored.segments.length <= 1)) listing.notes.push(`partial: ${partial}`);
  if (total === 0) listing.notes.push("no output");
  return listing;
}
