import type { Corpus } from "./corpus.ts";
import { checkOf, firstAt, followBit, keyOf, type Postings, PREFIX_LENGTH, turnOf, weightOf } from "./postings.ts";

/** Where one part of a query occurs: the first `count` turn numbers, in rising order, and its weight in each. */
export interface Occurrences {
  kind: "word" | "prefix" | "phrase";
  count: number;
  turns: Int32Array;
  weights: Float32Array;
}

const MAX_TERMS = 48;

function none(kind: Occurrences["kind"], room: number): Occurrences {
  return { kind, count: 0, turns: new Int32Array(room), weights: new Float32Array(room) };
}

function add(list: Occurrences, turn: number, weight: number): void {
  if (list.count === 0 || list.turns[list.count - 1] !== turn) list.turns[list.count++] = turn;
  list.weights[list.count - 1] = (list.weights[list.count - 1] as number) + weight;
}

interface Word {
  found: Occurrences;
  check: number;
  follows: Uint16Array;
}

function phraseOf({ found: first, follows }: Word, { found: second, check }: Word): Occurrences {
  const phrase = none("phrase", Math.min(first.count, second.count));
  const bit = followBit(check);
  let other = 0;
  for (let at = 0; at < first.count; at++) {
    if (!((follows[at] as number) & bit)) continue;
    const turn = first.turns[at] as number;
    while (other < second.count && (second.turns[other] as number) < turn) other++;
    if (other === second.count) break;
    if (second.turns[other] !== turn) continue;
    add(phrase, turn, Math.min(first.weights[at] as number, second.weights[other] as number));
  }
  return phrase;
}

interface Group {
  words: Word[];
  prefix: Occurrences | undefined;
}

function collect({ keys, values, checks }: Postings, base: number, key: number, { words, prefix }: Group): void {
  const start = firstAt(keys, key);
  const end = firstAt(keys, key + 1);
  for (let at = start; prefix && at < end; at++) {
    const value = (values[at] as number) | 0;
    add(prefix, base + turnOf(value), weightOf(value));
  }
  for (const { found, check, follows } of words) {
    for (let at = start; at < end; at++) {
      if (checks[at] !== check) continue;
      const value = (values[at] as number) | 0;
      add(found, base + turnOf(value), weightOf(value));
      follows[found.count - 1] = value & 0x3fff;
    }
  }
}

/** Finds a query's words, beginnings and phrases, visiting each segment once. */
export function gather(corpus: Corpus, terms: string[]): Occurrences[] {
  const size = corpus.lengths.length;
  const words = new Map<string, Word>();
  const groups = new Map<number, Group>();
  for (const term of [...new Set(terms)].slice(0, MAX_TERMS)) {
    const word = { found: none("word", size), check: checkOf(term), follows: new Uint16Array(size) };
    const group = groups.get(keyOf(term)) ?? {
      words: [],
      prefix: term.length >= PREFIX_LENGTH ? none("prefix", size) : undefined,
    };
    group.words.push(word);
    groups.set(keyOf(term), group);
    words.set(term, word);
  }
  for (const segment of groups.size > 0 ? corpus.segments : []) {
    const postings = segment.postings();
    for (const [key, group] of groups) collect(postings, segment.base, key, group);
  }
  const phrases = new Map<string, Occurrences>();
  for (let at = 1; at < terms.length && phrases.size < MAX_TERMS; at++) {
    const first = words.get(terms[at - 1] as string);
    const second = words.get(terms[at] as string);
    if (first && second && first !== second) phrases.set(`${terms[at - 1]} ${terms[at]}`, phraseOf(first, second));
  }
  const prefixes = [...groups.values()].flatMap(({ prefix }) => prefix ?? []);
  return [...[...words.values()].map(({ found }) => found), ...prefixes, ...phrases.values()].filter(
    ({ count }) => count > 0,
  );
}
