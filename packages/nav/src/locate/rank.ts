import type { Records } from "../indexing/indexer.ts";
import { type FileRecord, namesOf, wordsOf } from "../indexing/record.ts";
import { type Clue, type Match, matchFiles } from "./match.ts";
import { namedFiles, type PathScore, scorePaths, stemOf } from "./paths.ts";
import type { Query } from "./query.ts";

/** How many files get a closer look, and how many of those lend weight to what they use. */
const SHORT_LIST = 60;
const SEEDS = 8;
const QUOTE_READS = 20;
/** The best score of a kind counts as 1, unless it is below this. */
const FLOORS = { declared: 8, defined: 5, phrase: 15, name: 8, folders: 8 };

/** What each signal is worth. `named`, `quoted` and `used` are set by judgement, and the others follow a fit to real fixes. */
export const WEIGHTS = {
  word: 3.1,
  item: 3.1,
  declared: 0.2,
  defined: 1.8,
  phrase: 1.3,
  name: 1.5,
  folders: 1.8,
  covered: 0.7,
  size: 0.2,
  test: -4.5,
  derived: -3.5,
  text: -5,
  named: 3,
  quoted: 1,
  used: 0.2,
  tested: 1,
};

/** The evidence for one file, each part from 0 to about 1. */
export type Signals = Record<keyof typeof WEIGHTS, number>;

/** A file that may be the one. */
export interface Candidate {
  match: Match;
  record: FileRecord;
  signals: Signals;
  score: number;
  /** The line that a stack frame or a link names. */
  line?: number | undefined;
  quote?: { text: string; line: number };
  usedBy?: string;
}

/** What ranking needs to know of files besides their records. */
export interface Files {
  /** 0 for source, 1 for tests, 2 for examples and vendored code, 3 for documents and data. */
  standing(file: string): number;
  text(file: string): string;
}

function scoreOf(signals: Signals): number {
  let score = 0;
  for (const name in signals) score += WEIGHTS[name as keyof Signals] * signals[name as keyof Signals];
  return score;
}

function sortByScore(candidates: Candidate[]): Candidate[] {
  for (const each of candidates) each.score = scoreOf(each.signals);
  return candidates.sort((a, b) => b.score - a.score);
}

const subjectOf = (file: string): string =>
  (stemOf(file).split("/").pop() ?? "").replace(/^test_|[._-]?(test|spec)s?$/gi, "").toLowerCase();

/** A test that matches well speaks for the source file that it is named after. */
function addTests(candidates: Candidate[], tests: Candidate[]): void {
  const best = new Map<string, number>();
  for (const { match, signals } of tests) {
    const subject = subjectOf(match.file);
    best.set(subject, Math.max(best.get(subject) ?? 0, (signals.word + signals.item) / 2));
  }
  for (const { match, signals } of candidates)
    signals.tested = signals.test ? 0 : (best.get(subjectOf(match.file)) ?? 0);
}

/** The best files speak for those that define the names they use. */
function addReferences(candidates: Candidate[], seeds: Candidate[]): void {
  const definers = new Map<number, Candidate | undefined>();
  for (const each of candidates) {
    for (const name of namesOf(each.record)) definers.set(name, definers.has(name) ? undefined : each);
  }
  for (const seed of seeds) {
    const uses = new Map<Candidate, number>();
    for (const word of wordsOf(seed.record)) {
      const definer = definers.get(word);
      if (definer && definer !== seed) uses.set(definer, (uses.get(definer) ?? 0) + 1);
    }
    for (const [definer, count] of uses) {
      definer.signals.used += (seed.signals.word * count) / (count + 5) / (seeds.length / 2);
      if (count > 2) definer.usedBy ??= seed.match.file;
    }
  }
}

function addQuotes(candidates: Candidate[], { quoted }: Query, files: Files): void {
  const texts = quoted.length > 0 ? candidates.map(({ match }) => files.text(match.file)) : [];
  for (const text of quoted) {
    const holders = candidates.flatMap((each, at) => (texts[at]?.includes(text) ? [{ each, whole: texts[at] }] : []));
    for (const { each, whole } of holders) {
      each.signals.quoted = Math.min(1, each.signals.quoted + 1 / holders.length);
      each.quote ??= { text, line: whole.slice(0, whole.indexOf(text)).split("\n").length };
    }
  }
}

/** The best `limit` files, best first, and how many match at all. */
export function rankFiles(
  records: Records,
  query: Query,
  files: Files,
  limit: number,
): { ranked: Candidate[]; matched: number; clues: Clue[]; skipped: string[] } {
  const { matches, clues } = matchFiles(records, query);
  const names = records.files;
  const paths = scorePaths(names, query);
  const named = namedFiles(names, query);
  const standings = names.map(files.standing);
  // Scores are measured against the best source file's, so that a long test or manual does not flatten them.
  const source = standings.includes(0) ? standings.map((place) => place === 0) : standings.map(() => true);
  const scale = <T extends string>(list: Record<T, number>[], kind: T, floor: number): number =>
    list.reduce((most, each, at) => Math.max(most, source[at] ? each[kind] : each[kind] / 2), floor);
  const top = {
    word: scale(matches, "word", 0.01),
    item: scale(matches, "item", 0.01),
    declared: scale(matches, "declared", FLOORS.declared),
    defined: scale(matches, "defined", FLOORS.defined),
    phrase: scale(matches, "phrase", FLOORS.phrase),
    name: scale(paths, "name", FLOORS.name),
    folders: scale(paths, "folders", FLOORS.folders),
  };
  function signalsAt(at: number): Signals {
    const match = matches[at] as Match;
    const path = paths[at] as PathScore;
    const place = named.get(match.file);
    return {
      word: Math.min(1.1, match.word / top.word),
      item: Math.min(1.1, match.item / top.item),
      declared: match.declared / top.declared,
      defined: match.defined / top.defined,
      phrase: Math.min(1, match.phrase / top.phrase),
      name: path.name / top.name,
      folders: path.folders / top.folders,
      covered: path.covered,
      size: Math.log(Math.min(20_000, 20 + match.length)) / 5,
      test: Number(standings[at] === 1),
      derived: Number(standings[at] === 2),
      text: Number(standings[at] === 3),
      named: place?.weight ?? 0,
      quoted: 0,
      used: 0,
      tested: 0,
    };
  }
  function candidateAt(at: number): Candidate {
    const match = matches[at] as Match;
    const signals = signalsAt(at);
    const record = records.at(at).slice();
    return { match, record, signals, score: scoreOf(signals), line: named.get(match.file)?.line };
  }
  // Nearly every file matches some word, so only its score is kept until it is among the best.
  const scores = new Float64Array(matches.length);
  const order: number[] = [];
  matches.forEach(({ file, hits }, at) => {
    if (hits.length === 0 && paths[at]?.name === 0 && !named.has(file)) return;
    scores[at] = scoreOf(signalsAt(at));
    order.push(at);
  });
  order.sort((a, b) => (scores[b] as number) - (scores[a] as number));
  const best = order.slice(0, SHORT_LIST).map(candidateAt);
  const laterTests = order.filter((at, place) => place >= SHORT_LIST && standings[at] === 1).slice(0, SHORT_LIST);
  // A test on the short list stays the same object, since `addReferences` tells a file from itself by identity.
  const tests = [...best.filter(({ signals }) => signals.test), ...laterTests.map(candidateAt)].slice(0, SHORT_LIST);
  addTests(best, tests);
  addReferences(best, [...best.slice(0, SEEDS), ...tests.slice(0, 2)]);
  addQuotes(best.slice(0, QUOTE_READS), query, files);
  const ranked = [...sortByScore(best), ...order.slice(SHORT_LIST, limit).map(candidateAt)].slice(0, limit);
  const skipped = matches.filter(({ isSkipped }) => isSkipped).map(({ file }) => file);
  return { ranked, matched: order.length, clues, skipped };
}
