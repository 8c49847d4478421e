// Finds erased text by a hash of its words. Replicas and running conversations can then drop it without being told it.
import { hashOf } from "../hash.ts";

/** What stands where a passage was. */
export const PURGED = "[purged]";

/** Some texts, recognised whatever their case, spacing, punctuation and escapes. */
export interface Passages {
  /** One for each text. The text cannot be read from it. */
  fingerprints: readonly string[];
  holds(text: string): boolean;
  redact(text: string): string;
}

interface Word {
  text: string;
  start: number;
  end: number;
}

/** Shorter text turns up by chance. */
const MIN_CHARACTERS = 8;
/** With fewer words, a passage counts only as a whole phrase: "Use pnpm" is not in "Use pnpm 9 on CI". */
const DISTINCTIVE_WORDS = 4;
const SUMS = 1024;

const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]";
/** An HTML entity, an escaped line break or a colour code is passed over, and anything else that matches is a word. */
const TOKEN = `&#?\\w+;|\\\\[nrt]|\\x1b\\[[\\d;]*m|(${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])+)`;

function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { 1: word, index } of text.matchAll(new RegExp(TOKEN, "gu"))) {
    if (word) words.push({ text: word.normalize().toLowerCase(), start: index, end: index + word.length });
  }
  return words;
}

/** At each place, a sum over the words before it. It tells which few runs of words are worth hashing. */
function runningSums(words: readonly Word[]): number[] {
  const sums = [0];
  let sum = 0;
  for (const { text } of words) {
    for (let at = 0; at < text.length; at++) sum += text.charCodeAt(at) * (7 * at + 1);
    sums.push(sum);
  }
  return sums;
}

const hashOfWords = (words: readonly Word[]): string => hashOf(words.map(({ text }) => text).join(" "), 24);

function fingerprintOf(words: readonly Word[]): string {
  return [words.length, (runningSums(words).at(-1) ?? 0) % SUMS, hashOfWords(words)].join(".");
}

function isJoined(text: string, before: Word | undefined, after: Word | undefined): boolean {
  return Boolean(before && after && /^[ -]?$/.test(text.slice(before.end, after.start)));
}

function find(text: string, fingerprints: readonly string[]): Array<[start: number, end: number]> {
  const words = fingerprints.length > 0 ? wordsOf(text) : [];
  const sums = runningSums(words);
  const found: Array<[number, number]> = [];
  for (const fingerprint of fingerprints) {
    const [count = 0, sum] = fingerprint.split(".").map(Number);
    for (let from = 0, to = count; count > 0 && to <= words.length; from++, to++) {
      if (((sums[to] ?? 0) - (sums[from] ?? 0)) % SUMS !== sum) continue;
      if (fingerprintOf(words.slice(from, to)) !== fingerprint) continue;
      const isPart = isJoined(text, words[from - 1], words[from]) || isJoined(text, words[to - 1], words[to]);
      if (count >= DISTINCTIVE_WORDS || !isPart) found.push([words[from]?.start ?? 0, words[to - 1]?.end ?? 0]);
    }
  }
  return found.sort(([a], [b]) => a - b);
}

/** The passages that have these fingerprints. */
export function passagesFrom(fingerprints: readonly string[]): Passages {
  return {
    fingerprints,
    holds: (text) => find(text, fingerprints).length > 0,
    redact(text) {
      let redacted = "";
      let done = 0;
      for (const [start, end] of find(text, fingerprints)) {
        if (start >= done) redacted += text.slice(done, start) + PURGED;
        done = Math.max(done, end);
      }
      return redacted + text.slice(done);
    },
  };
}

/** These texts as passages. Those too short to be told from chance are left out. */
export function passagesOf(texts: readonly string[]): Passages {
  const worded = texts
    .map(wordsOf)
    .filter((words) => (words.at(-1)?.end ?? 0) - (words[0]?.start ?? 0) >= MIN_CHARACTERS);
  const passages = passagesFrom([...new Set(worded.map(fingerprintOf))]);
  // Knowing the words, we can pass over most of a large store without splitting it into words.
  function mayHold(text: string): boolean {
    const lowered = text.normalize().toLowerCase();
    return worded.some((words) => words.every((word) => lowered.includes(word.text)));
  }
  return { ...passages, holds: (text) => mayHold(text) && passages.holds(text) };
}
