import type { Corpus } from "./corpus.ts";
import { checkOf, firstAt, followBit, keyOf, PREFIX_LENGTH, turnOf, weightOf } from "./postings.ts";

/** Where one part of a query occurs: turn numbers in rising order, and its weight in each. */
export interface Occurrences {
  kind: "word" | "prefix" | "phrase";
  turns: number[];
  weights: number[];
}

const MAX_TERMS = 48;
const none = (kind: Occurrences["kind"]): Occurrences => ({ kind, turns: [], weights: [] });

function add({ turns, weights }: Occurrences, turn: number, weight: number): void {
  const last = turns.length - 1;
  if (last >= 0 && turns[last] === turn) weights[last] = (weights[last] as number) + weight;
  else {
    turns.push(turn);
    weights.push(weight);
  }
}

type Word = Occurrences & { check: number; follows: number[] };

function phraseOf(first: Word, second: Word): Occurrences {
  const phrase = none("phrase");
  const bit = followBit(second.check);
  let other = 0;
  for (let at = 0; at < first.turns.length; at++) {
    if (!((first.follows[at] as number) & bit)) continue;
    const turn = first.turns[at] as number;
    while (other < second.turns.length && (second.turns[other] as number) < turn) other++;
    if (second.turns[other] === turn)
      add(phrase, turn, Math.min(first.weights[at] as number, second.weights[other] as number));
  }
  return phrase;
}

/** Finds a query's words, beginnings and phrases, visiting each segment once. */
export function gather(corpus: Corpus, terms: string[]): Occurrences[] {
  const words = new Map<string, Word>();
  const groups = new Map<number, { words: Word[]; prefix: Occurrences | undefined }>();
  for (const term of [...new Set(terms)].slice(0, MAX_TERMS)) {
    const word = { ...none("word"), check: checkOf(term), follows: [] };
    const group = groups.get(keyOf(term)) ?? {
      words: [],
      prefix: term.length >= PREFIX_LENGTH ? none("prefix") : undefined,
    };
    group.words.push(word);
    groups.set(keyOf(term), group);
    words.set(term, word);
  }
  for (const { base, postings } of groups.size > 0 ? corpus.segments : []) {
    const { keys, values, checks } = postings();
    for (const [key, group] of groups) {
      for (let at = firstAt(keys, key); at < keys.length && keys[at] === key; at++) {
        const value = values[at] as number;
        if (group.prefix) add(group.prefix, base + turnOf(value), weightOf(value));
        for (const word of group.words) {
          if (word.check !== checks[at]) continue;
          add(word, base + turnOf(value), weightOf(value));
          word.follows[word.turns.length - 1] = value & 0x3fff;
        }
      }
    }
  }
  const phrases = new Map<string, Occurrences>();
  for (let at = 1; at < terms.length && phrases.size < MAX_TERMS; at++) {
    const [first, second] = [words.get(terms[at - 1] as string), words.get(terms[at] as string)];
    if (first && second && first !== second) phrases.set(`${terms[at - 1]} ${terms[at]}`, phraseOf(first, second));
  }
  const prefixes = [...groups.values()].flatMap(({ prefix }) => prefix ?? []);
  return [...words.values(), ...prefixes, ...phrases.values()].filter(({ turns }) => turns.length > 0);
}
