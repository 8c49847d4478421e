/**
 * The terms of up to 1,024 turns, as three parallel arrays sorted by key. One lookup serves three kinds of match:
 * the key alone finds words that begin alike, the check narrows those to one word, and `follows` finds phrases.
 */
export interface Postings {
  /** A hash of the term's first four characters. */
  keys: Uint32Array;
  /** From the top: the turn (10 bits), the term's weight there in tenths (8), and a bit for each term that follows it (14). */
  values: Uint32Array;
  /** A hash of the whole term. */
  checks: Uint16Array;
}

export const SEGMENT_TURNS = 1024;
export const PREFIX_LENGTH = 4;
const MAX_POSTINGS = 1 << 20;
const PROSE_WEIGHT = 10;
const CODE_WEIGHT = 3;

/** FNV-1a with a final mix, over the first `length` characters. */
export function hashText(text: string, length = text.length): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < length && at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 0;
}

export const keyOf = (term: string): number => hashText(term, PREFIX_LENGTH);
export const checkOf = (term: string): number => hashText(term) >>> 16;
export const followBit = (check: number): number => 1 << (check % 14);
export const turnOf = (value: number): number => value >>> 22;
export const weightOf = (value: number): number => ((value >>> 14) & 255) / PROSE_WEIGHT;

/** The first position whose key is `key` or greater. */
export function firstAt(keys: Uint32Array, key: number): number {
  let low = 0;
  for (let high = keys.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((keys[middle] as number) < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

export interface PostingsBuilder {
  /** Adds the next turn, and gives its length in terms. */
  add(text: string): number;
  full(): boolean;
  /** The postings so far. More turns can be added afterwards. */
  build(): Postings;
}

/** `from` holds the postings of `turns` earlier turns to go on from. */
export function createPostingsBuilder(split: (text: string) => string[], from?: Postings, turns = 0): PostingsBuilder {
  const keys = Array.from(from?.keys ?? []);
  // Signed, so that they stay small integers.
  const values = Array.from(from?.values ?? [], (value) => value | 0);
  const checks = Array.from(from?.checks ?? []);
  let count = turns;
  return {
    full: () => count >= SEGMENT_TURNS || keys.length >= MAX_POSTINGS,
    add(text) {
      const seen = new Map<string, number>();
      let length = 0;
      let previous = -1;
      for (const [index, part] of text.slice(0, MAX_POSTINGS).split("```").entries()) {
        const weight = index % 2 ? CODE_WEIGHT : PROSE_WEIGHT;
        for (const term of split(part)) {
          let at = seen.get(term);
          if (at === undefined) {
            at = keys.push(keyOf(term)) - 1;
            checks.push(checkOf(term));
            values.push(count << 22);
            seen.set(term, at);
          }
          const value = values[at] as number;
          if (((value >>> 14) & 255) + weight <= 255) values[at] = value + (weight << 14);
          if (previous >= 0) values[previous] = (values[previous] as number) | followBit(checks[at] as number);
          previous = at;
          length++;
        }
      }
      count++;
      return length;
    },
    build() {
      // A key and a position fit in one double, so the native sort does the work and keeps turns in order.
      const size = keys.length;
      const order = new Float64Array(size);
      for (let at = 0; at < size; at++) order[at] = (keys[at] as number) * 2 ** 21 + at;
      order.sort();
      const sorted = { keys: new Uint32Array(size), values: new Uint32Array(size), checks: new Uint16Array(size) };
      for (let to = 0; to < size; to++) {
        const packed = order[to] as number;
        const key = Math.floor(packed / 2 ** 21);
        const at = packed - key * 2 ** 21;
        sorted.keys[to] = key;
        sorted.values[to] = values[at] as number;
        sorted.checks[to] = checks[at] as number;
      }
      return sorted;
    },
  };
}
