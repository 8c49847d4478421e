import { createTermSplitter, escapeRegExp, WaymarkError } from "@x/core/internal";
import MiniSearch from "minisearch";
import { templateOf } from "../digest/template.ts";
import type { WordHint } from "../hints.ts";
import type { Stored } from "../store/record.ts";
import { linesOf } from "./lines.ts";
import { costOf } from "./listing.ts";
import { maskerFor } from "./masker.ts";
import { around, conclude, type Hit, type Matches, roomFor, type SearchOptions } from "./search.ts";

const MAX_INDEXED = 20_000;

/** Finds the lines that best fit some words. Only lines that could match are indexed, and only a few of each kind. */
export function searchWords(stored: Stored, options: SearchOptions, word?: WordHint): Matches {
  const termsOf = createTermSplitter();
  const query = options.patterns.join(" ");
  const terms = termsOf(query);
  if (terms.length === 0) throw new WaymarkError("usage", `"${query}" has no word to search for.`);
  // A stem is its word's start, but for perhaps its last letter.
  const likely = new RegExp(
    terms.map((term) => escapeRegExp(term.length > 4 ? term.slice(0, -1) : term)).join("|"),
    "i",
  );
  const index = new MiniSearch<{ id: number; text: string }>({
    fields: ["text"],
    storeFields: ["text"],
    tokenize: termsOf,
    processTerm: (term) => term,
  });
  const mask = maskerFor(stored);
  const kinds = new Map<string, number>();
  const numeric = /\d/.test(query);
  let skipped = 0;
  for (const { number, text } of linesOf(stored)) {
    const at = text.search(likely);
    if (at < 0) continue;
    const kind = numeric ? text.slice(0, 200) : templateOf(text);
    const count = kinds.get(kind) ?? 0;
    if (count >= 3 || index.documentCount >= MAX_INDEXED) skipped++;
    else {
      kinds.set(kind, count + 1);
      index.add({ id: number, text: text.length > 500 ? around(text, at, mask) : mask(text) });
    }
  }
  const found = index.search(query, { prefix: (term) => term.length > 3 });
  const items: Hit[] = [];
  let room = roomFor(options);
  for (const { id, text } of found.slice(0, options.limit ?? 20)) {
    room -= costOf({ number: id, text });
    if (room < 0 && items.length > 0) break;
    items.push({ number: id, text });
  }
  const matches = conclude(stored, items, found.length, word);
  if (skipped > 0)
    matches.notes.push(
      `best first; ${skipped} more lines that repeat these or lie past the first ${MAX_INDEXED} were not ranked`,
    );
  return matches;
}
