import { stemmer } from "stemmer";

const STOP_WORDS: ReadonlySet<string> = /* @__PURE__ */ new Set(
  /* @__PURE__ */ `a about after again all also am an and any are as at be because been being both but by can could d did do
  does doing each for from had has have having he her here hers him his how i if in into is it its just ll m me more most
  my of on or other our re s she should so some such t than that the their them then there these they this those to too
  us ve very was we were what when where which while who whom why will with would you your`.split(/\s+/),
);

const PLAIN_WORD = /^[A-Z]?[a-z]*$|^\d+$/;
// Unicode classes take a millisecond to build, which a command that searches nothing should not pay as it starts.
const wordPattern = (): RegExp => /[\p{L}\p{N}\p{M}_]+/gu;
const unspacedPattern = (): RegExp => /([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]+)/u;
const boundaryPattern = (): RegExp => /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

function addPairs(run: string, words: string[]): void {
  const chars = [...run];
  if (chars.length === 1) words.push(run);
  for (let at = 1; at < chars.length; at++) words.push(`${chars[at - 1]}${chars[at]}`);
}

function addIdentifier(word: string, words: string[]): void {
  const parts = word
    .split(boundaryPattern())
    .filter(Boolean)
    .map((part) =>
      part
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize("NFC")
        .toLowerCase(),
    );
  if (parts.length > 1) words.push(parts.join(""));
  for (const part of parts) words.push(part);
}

/**
 * The lower-case words of a text. An identifier gives itself and its parts (`parseHttpUrl`: `parsehttpurl`, `parse`,
 * `http`, `url`). Scripts written without spaces give overlapping pairs of characters.
 */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const word of (/[^\0-\x7f]/.test(text) ? text.normalize("NFKC") : text).match(wordPattern()) ?? []) {
    if (PLAIN_WORD.test(word)) words.push(word.toLowerCase());
    else
      for (const [index, run] of word.split(unspacedPattern()).entries())
        (index % 2 ? addPairs : addIdentifier)(run, words);
  }
  return words;
}

/** The term that a lower-case word is indexed under: its stem, or `null` for a stop word. Fits MiniSearch's `processTerm`. */
export function toTerm(word: string): string | null {
  if (STOP_WORDS.has(word) || word.length > 64) return null;
  return /^[a-z]{3,}$/.test(word) ? stemmer(word) : word;
}

/** A `searchTerms` that remembers the stems it has worked out, for indexing many texts. */
export function createTermSplitter(): (text: string) => string[] {
  const stems = new Map<string, string | null>();
  return (text) => {
    const terms: string[] = [];
    for (const word of splitWords(text)) {
      let term = stems.get(word);
      if (term === undefined) {
        term = toTerm(word);
        if (stems.size < 200_000) stems.set(word, term);
      }
      if (term) terms.push(term);
    }
    return terms;
  };
}

/** The terms to index a text under, or to search for. */
export function searchTerms(text: string): string[] {
  return splitWords(text).flatMap((word) => toTerm(word) ?? []);
}
