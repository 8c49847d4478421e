import { searchTerms } from "./terms.ts";

/**
 * Merges lists that were ranked apart, and whose scores therefore cannot be compared, into one. An item counts by its
 * place in its own list, by how much of the query it holds, and by its list's weight.
 */
export function mergeRanked(
  query: string,
  lists: ReadonlyArray<{ weight: number; items: readonly string[] }>,
): string[] {
  const wanted = new Set(searchTerms(query));
  const scored = lists.flatMap(({ weight, items }) =>
    items.map((text, place) => {
      const covered = new Set(searchTerms(text).filter((term) => wanted.has(term))).size / Math.max(1, wanted.size);
      return { text, score: weight * (covered + 1 / (place + 2)) };
    }),
  );
  return scored.sort((a, b) => b.score - a.score).map(({ text }) => text);
}
