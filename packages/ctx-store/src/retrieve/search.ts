import { compilePattern, escapeRegExp, plural, WaymarkError, withPatternDeadline } from "@x/core/internal";
import { fitLine } from "../digest/excerpt.ts";
import { type WordHint, withHint } from "../hints.ts";
import type { Stored } from "../store/record.ts";
import { batchesOf, type NumberedLine } from "./lines.ts";
import { costOf, type Listing, NOTE_BYTES, RETRIEVAL_BYTES } from "./listing.ts";
import { maskerFor } from "./masker.ts";

/** Options of `search`. */
export interface SearchOptions {
  /** A line matches if any of these does. */
  patterns: readonly string[];
  /** `words` ranks lines by how well they fit the words, in any form. `literal` by default. */
  mode?: "literal" | "regex" | "words";
  /** By default, case matters only if a pattern has a capital. */
  ignoreCase?: boolean;
  /** Lines to show before and after each match. */
  context?: number;
  /** The most matches to give: 50 by default. `Infinity` also lifts the default budget. */
  limit?: number;
  /** 8 KB by default. */
  budget?: number;
}

/** A matching line, or with `context`, a neighbour of one. */
export interface Hit extends NumberedLine {
  context?: boolean;
}

/** The matches that fit, of `total`. */
export interface Matches extends Listing<Hit> {
  total: number;
}

const LINE_BYTES = 500;

/** The part of a line around its match, masked. */
export function around(text: string, at: number, mask: (text: string) => string): string {
  const start = Math.max(0, at - 10_000);
  const masked = mask(text.slice(start, at + 10_000));
  return fitLine(`${start > 0 ? "…" : ""}${masked}`, LINE_BYTES, at - start);
}

export function roomFor({ budget, limit }: SearchOptions): number {
  return (budget ?? (limit === Number.POSITIVE_INFINITY ? limit : RETRIEVAL_BYTES)) - NOTE_BYTES;
}

export function conclude(stored: Stored, items: Hit[], total: number, word?: WordHint): Matches {
  const { id, partial, lines } = stored.capture;
  const omitted = total - items.filter((hit) => !hit.context).length;
  const notes = total === 0 ? [`no match in ${plural(lines, "line")}`] : [];
  if (omitted > 0) {
    const statement = `${omitted} of ${plural(total, "match", "matches")} left out`;
    notes.push(withHint(statement, ": ", { kind: "output.more-matches" }, word));
  }
  if (partial) notes.push(`partial: ${partial}`);
  return { id, items, omitted, total, notes };
}

/** Finds lines by literal text or regular expression, and counts every match. */
export function searchLines(stored: Stored, options: SearchOptions, word?: WordHint): Matches {
  const { patterns, mode, limit = 50 } = options;
  if (patterns.length === 0 || patterns.includes(""))
    throw new WaymarkError("usage", "There is nothing to search for.");
  const context = Math.min(50, options.context ?? 0);
  const compiled = patterns.map((source) => {
    const folded = options.ignoreCase ?? !/\p{Lu}/u.test(mode === "regex" ? source.replace(/\\./g, "") : source);
    return compilePattern(mode === "regex" ? source : escapeRegExp(source), folded ? "i" : "");
  });
  const find = (text: string): number => {
    for (const pattern of compiled) {
      const at = text.search(pattern);
      if (at >= 0) return at;
    }
    return -1;
  };

  const mask = maskerFor(stored);
  const items: Hit[] = [];
  let room = roomFor(options);
  let [total, given, following] = [0, 0, 0];
  let before: NumberedLine[] = [];
  const neighbour = ({ number, text }: NumberedLine): Hit => ({ number, text: around(text, 0, mask), context: true });
  const add = (hits: Hit[]): boolean => {
    room -= hits.reduce((all, hit) => all + costOf(hit), 0);
    if (room >= 0 || items.length === 0) items.push(...(room >= 0 ? hits : hits.slice(-1)));
    return room >= 0;
  };
  function visit(line: NumberedLine): void {
    const at = find(line.text);
    const wanted = given < limit && room >= 0;
    // A match inside a secret is none, or searching would give the secret away piece by piece.
    const hidden = at >= 0 && (wanted || total < 1000) && line.text.length < 20_000 && find(mask(line.text)) < 0;
    if (at >= 0 && !hidden) {
      total++;
      if (!wanted) return;
      following = add([...before.map(neighbour), { number: line.number, text: around(line.text, at, mask) }])
        ? context
        : 0;
      given++;
      before = [];
    } else if (following > 0) following = add([neighbour(line)]) ? following - 1 : 0;
    else if (context > 0 && wanted && before.push(line) > context) before.shift();
  }
  for (const batch of batchesOf(stored)) {
    if (mode === "regex") withPatternDeadline(() => batch.forEach(visit));
    else batch.forEach(visit);
  }
  return conclude(stored, items, total, word);
}
