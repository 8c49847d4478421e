import { clip, searchTerms } from "@x/core";
import type { Page } from "./entries.ts";

const LINES_EACH = 4;
const CHARS_EACH = 1200;

/** The pages that hold any of the query's words, best first, each with its best lines as they were written. */
export function searchPages(pages: readonly Page[], query: string): Array<{ name: string; lines: string[] }> {
  const wanted = new Set(searchTerms(query));
  const fit = (text: string): number => new Set(searchTerms(text).filter((term) => wanted.has(term))).size;
  const fitting = pages
    .map((page) => ({ ...page, score: fit(`${page.name} ${page.text}`) }))
    .filter(({ score }) => score > 0);
  return fitting
    .sort((a, b) => b.score - a.score)
    .map(({ name, text }) => {
      const lines = text.split("\n").map((line, at) => ({ line, at, score: fit(line) }));
      const matching = lines.filter(({ score }) => score > 0);
      const best = (matching.length > 0 ? matching : lines).sort((a, b) => b.score - a.score).slice(0, LINES_EACH);
      const room = Math.floor(CHARS_EACH / best.length);
      return { name, lines: best.sort((a, b) => a.at - b.at).map(({ line }) => clip(line, room)) };
    });
}
