// Whether a text gives enough cause to bring a record up unasked. The bar is far higher than for a search.
import { searchTerms } from "@x/core";
import { ideaOf, isAmbient, synonymsOf, weightOf } from "../english/vocabulary.ts";
import type { MemoryRecord } from "../record/record.ts";
import { labelsOf, type SearchIndex, textOf } from "./search-index.ts";

const MAX_CHARS = 8192;
const MAX_IDEAS = 256;
const MAX_WEIGHED = 200;
/** Words count together only if they stand this close in the text. */
const WINDOW = 12;
/** A URL, the folders of a path, and an extension say where a thing is, and not what it is about. */
const ADDRESSING = /\bhttps?:\/\/[^\s)]+|\b(?:src|lib|packages)\/|\.(?:[cm]?[jt]sx?|md|py|go|rs|json)\b/g;

// Evidence is counted in telling words. These values were fitted with bench/memory-quality.mjs and bench/learning-when.mjs.
const SYNONYM = 0.8;
const SIDE_BY_SIDE = 0.4;
/** For each whole phrase of the record's `when`, up to two. */
const NAMED = 0.3;
/** A word that the record has only as part of such a phrase counts for less without the rest of it. */
const PART_OF_PHRASE = 0.5;
/** Two everyday words that stand apart are never enough. */
const LEAST = 0.85;
const SHARE_OF_BEST = 0.5;
const ROUNDING = 1e-9;

/** Chance matches grow with the length of the text, of the record, of its `when`, and of the store. */
function chanceOf(textWeight: number, { ideas, phrases }: Profile, records: number): number {
  const text = 0.7 * Math.log(Math.max(1, textWeight / 2));
  const record = 0.2 * Math.log(Math.max(1, ideas.size / 6)) + 0.045 * Math.min(phrases.length, 8);
  return 0.72 + text + record + 0.25 * Math.log(records / 200);
}

/** A word of the text that says something. */
interface Word {
  term: string;
  idea: string;
  weight: number;
}

interface Profile {
  terms: Set<string>;
  ideas: Set<string>;
  /** Those that it has apart from `when.words`. */
  own: Set<string>;
  /** Ideas that stand side by side. */
  pairs: Set<string>;
  /** The ideas of each phrase in `when.words`. */
  phrases: string[][];
}

function wordsOf(text: string): Word[] {
  const words = searchTerms(text.replace(ADDRESSING, " ")).map((term) => ({
    term,
    idea: ideaOf(term),
    weight: weightOf(term),
  }));
  return words.filter(({ weight }) => weight > 0);
}

const pairOf = (a: Word, b: Word): string => (a.idea < b.idea ? `${a.idea} ${b.idea}` : `${b.idea} ${a.idea}`);

const profiles = /* @__PURE__ */ new WeakMap<MemoryRecord, Profile>();

function profileOf(record: MemoryRecord): Profile {
  const known = profiles.get(record);
  if (known) return known;
  const own = wordsOf(`${textOf(record)} ${labelsOf({ ...record, when: { commands: record.when?.commands } })}`);
  const phrases = (record.when?.words ?? []).map(wordsOf).filter(({ length }) => length > 0);
  const words = [...own, ...phrases.flat()];
  const pairsIn = (run: Word[]): string[] => run.slice(1).map((word, at) => pairOf(run[at] as Word, word));
  const profile = {
    terms: new Set(words.map(({ term }) => term)),
    ideas: new Set(words.map(({ idea }) => idea)),
    own: new Set(own.map(({ idea }) => idea)),
    pairs: new Set([own, ...phrases].flatMap(pairsIn)),
    phrases: phrases.map((phrase) => phrase.map(({ idea }) => idea)),
  };
  profiles.set(record, profile);
  return profile;
}

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

/** The evidence in one stretch of the text. */
function weigh(words: readonly Word[], profile: Profile): number {
  const found = new Map<string, number>();
  const pairs = new Set<string>();
  for (const [at, word] of words.entries()) {
    if (!profile.ideas.has(word.idea)) continue;
    const weight = word.weight * (profile.terms.has(word.term) ? 1 : SYNONYM);
    found.set(word.idea, Math.max(weight, found.get(word.idea) ?? 0));
    const before = words[at - 1];
    if (!before || before.idea === word.idea || (isAmbient(before.idea) && isAmbient(word.idea))) continue;
    if (profile.pairs.has(pairOf(before, word))) pairs.add(pairOf(before, word));
  }
  const named = profile.phrases.filter((phrase) => phrase.every((idea) => found.has(idea)));
  const isWhole = (idea: string): boolean => profile.own.has(idea) || named.some((phrase) => phrase.includes(idea));
  const weights = [...found].map(([idea, weight]) => (isWhole(idea) ? weight : weight * PART_OF_PHRASE));
  return sum(weights) + SIDE_BY_SIDE * pairs.size + NAMED * Math.min(named.length, 2);
}

/** The evidence in the best stretch. A stretch that cannot reach `needed` is not weighed. */
function evidenceFor(profile: Profile, words: readonly Word[], needed: number): number {
  const known = words.map(({ idea }) => profile.ideas.has(idea));
  let best = 0;
  for (let at = known.indexOf(true); at >= 0; at = known.indexOf(true, at + 1)) {
    let most = NAMED * Math.min(profile.phrases.length, 2);
    for (let next = at; next < at + WINDOW; next++) {
      if (known[next]) most += (words[next] as Word).weight + (known[next - 1] ? SIDE_BY_SIDE : 0);
    }
    if (most + ROUNDING >= needed) best = Math.max(best, weigh(words.slice(at, at + WINDOW), profile));
  }
  return best;
}

/** Where to look, and which of the records there may be given. */
export interface Pool {
  indexes: readonly SearchIndex[];
  /** How many records may be given. */
  size: number;
  has(record: MemoryRecord): boolean;
}

/** The records that a text plainly bears on, best first. `margin` raises the bar, where 1 is worth one telling word. */
export function stronglyMatching(text: string, pool: Pool, margin = 0): MemoryRecord[] {
  const words = wordsOf(text.slice(0, MAX_CHARS));
  const weights = new Map(words.map(({ idea, weight }) => [idea, weight]));
  const rough = new Map<MemoryRecord, number>();
  for (const [idea, weight] of [...weights].slice(0, MAX_IDEAS)) {
    const postings = synonymsOf(idea).flatMap((term) => pool.indexes.flatMap((index) => index.lookUp(term)));
    const holders = new Set(postings.filter(({ exact }) => exact).map(({ record }) => record));
    // Among equals, a record with a word that few others have comes first.
    for (const record of holders) rough.set(record, (rough.get(record) ?? 0) + weight + 0.1 / holders.size);
  }
  const textWeight = sum(weights.values());
  const scored = [...rough]
    .filter(([record]) => pool.has(record))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_WEIGHED)
    .map(([record]) => {
      const profile = profileOf(record);
      const chance = chanceOf(textWeight, profile, pool.size);
      const evidence = evidenceFor(profile, words, Math.max(LEAST, chance) + margin);
      return { record, evidence, lead: evidence - chance };
    })
    .filter(({ evidence, lead }) => evidence >= LEAST + margin && lead >= margin)
    .sort((a, b) => b.lead - a.lead);
  const least = (scored[0]?.evidence ?? 0) * SHARE_OF_BEST;
  return scored.filter(({ evidence }) => evidence >= least).map(({ record }) => record);
}
