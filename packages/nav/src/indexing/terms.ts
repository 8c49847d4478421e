import { splitWords, toTerm } from "@x/core/internal";

/** The index holds hashes of this many bits, which leaves the rest of an entry for a count. */
export const KEY_BITS = 28;
const KEY_MASK = 2 ** KEY_BITS - 1;
const MAX_REMEMBERED = 100_000;
const MAX_WORD = 64;
const SEED = 0x811c9dc5 | 0;
const PRIME = 0x01000193;
const QUOTED = /"[^"\n]{8,300}"|'[^'\n]{8,300}'|`[^`\n]{8,300}`/g;

/** Keys of different kinds share one list, so each kind is hashed apart. */
const SALT = { declared: 1, defined: 2 } as const;

const finish = (hash: number): number => (hash ^ (hash >>> 15)) & KEY_MASK;

/** The key of a term, or of a word as it is spelled. */
export function keyOf(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), PRIME);
  return finish(hash);
}

/** The key of one key followed by another. */
export function pairKey(first: number, second: number): number {
  return finish(Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b));
}

/** The key of a term where it is part of a definition's name. */
export const declaredKey = (term: number): number => pairKey(SALT.declared, term);

/** The key of a definition's exact name. */
export const definedKey = (name: string): number => pairKey(SALT.defined, keyOf(name));

/** One part of an identifier. A word that has no parts is its own. */
interface Part {
  text: string;
  stem: string;
}

/** A word's parts, less stop words. If it has several, `whole` is the stem of them all together. */
export function termsOf(word: string): { whole: string | undefined; parts: Part[] } {
  const words = splitWords(word);
  const isCompound = words.length > 2 && words[0] === words.slice(1).join("");
  const whole = isCompound ? toTerm(words.shift() ?? "") : undefined;
  const parts = words.flatMap((text): Part[] => {
    const stem = toTerm(text);
    return stem === null ? [] : [{ text, stem }];
  });
  return { whole: whole ?? undefined, parts };
}

const remembered = new Map<number, number[]>();

/** The keys of a word: itself, its parts, and each two parts that stand together. */
export function keysOfWord(word: string): number[] {
  const { whole, parts } = termsOf(word);
  const keys = parts.map(({ stem }) => keyOf(stem));
  for (let at = 1; at < parts.length; at++) keys.push(pairKey(keys[at - 1] as number, keys[at] as number));
  if (whole) keys.push(keyOf(whole));
  return keys;
}

const isWordCode = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95 || code > 191;

/** Adds the keys of a text's terms to `keys`, and those of its words as they are spelled to `words`. */
export function scanWords(text: string, keys: number[], words: Set<number>): void {
  for (let at = 0; at < text.length; at++) {
    const start = at;
    let hash = SEED;
    for (; at < text.length && isWordCode(text.charCodeAt(at)); at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), PRIME);
    }
    if (at - start < 2 || at - start > MAX_WORD) continue;
    const word = finish(hash);
    let known = remembered.get(word);
    if (!known) {
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      known = keysOfWord(text.slice(start, at));
      remembered.set(word, known);
    }
    words.add(word);
    for (const key of known) keys.push(key);
  }
}

/** Each three words in a row. They find a message whatever was put into its placeholders. */
export function phrasesOf(text: string): { key: number; text: string }[] {
  const words = text.toLowerCase().match(/[\p{L}_]+/gu) ?? [];
  return words.slice(2).map((last, at) => {
    const phrase = `${words[at]} ${words[at + 1]} ${last}`;
    return { key: keyOf(phrase), text: phrase };
  });
}

/** Adds the keys of the phrases in a text's string literals to `keys`. */
export function scanPhrases(text: string, keys: number[]): void {
  for (const literal of text.match(QUOTED) ?? []) {
    if (literal.includes(" ")) for (const { key } of phrasesOf(literal)) keys.push(key);
  }
}
