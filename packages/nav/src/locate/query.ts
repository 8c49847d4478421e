import { keyOf, pairKey, phrasesOf, termsOf } from "../indexing/terms.ts";

const MAX_TERMS = 600;
const MAX_PHRASES = 1500;
const MAX_NAMES = 200;
const MAX_PLACES = 60;
/** A first line sums up what follows, if it is no longer than this. */
const TITLE_LENGTH = 200;
const TITLE_WEIGHT = 2.5;
const WORD = /[\p{L}\p{N}_$]+/gu;
const CODE_SPELLING = /[a-z\d][A-Z]|_|[A-Z]{2}[a-z]{2}/;
/** Lines of a version report, a check list or a commit's trailer, which say nothing of the code. */
const BOILERPLATE = /^\s*(?:[-*] \[[ xX]\] |[\w-]+-by: |[\w.-]+ *(?::|==| ) *v?\d+\.\d[\w.+-]*\s*$|#{1,6} .{0,40}$)/;
const PATH = /^(?:[\w@.+-]*\/)*[\w@+-][\w@.+-]*\.[A-Za-z]\w{0,7}/;
const LINE_AFTER_PATH = /^(?:",? line |:line |#L|[:(])(\d+)/;

/** A word of the question, or two that stand together. */
export interface Term {
  /** As the question spells it. A part of an identifier is only that part, since the rest may not have matched. */
  text: string;
  weight: number;
  isPair: boolean;
}

/** A file or module that the question names. */
export interface Place {
  /** With `/` between its parts. A dotted module has no ending. */
  path: string;
  line?: number;
  weight: number;
}

/** What a text says about where to look. */
export interface Query {
  terms: Map<number, Term>;
  /** Words that may be the exact name of a definition, by how much they look like code. */
  names: Map<string, number>;
  phrases: Map<number, string>;
  /** What stands in quotes or backticks and is more than a name. */
  quoted: string[];
  places: Place[];
}

function placesIn(text: string): Place[] {
  const places: Place[] = [];
  for (const { 0: run, index } of text.matchAll(/[\w@.+/\\-]{4,300}/g)) {
    const path = PATH.exec(run.replaceAll("\\", "/"))?.[0];
    if (!path) continue;
    const end = index + path.length;
    const line = Number(LINE_AFTER_PATH.exec(text.slice(end, end + 20))?.[1]);
    places.push({ path, weight: 1, ...(line > 0 && { line }) });
    if (!path.includes("/")) places.push({ path: path.replaceAll(".", "/"), weight: 0.5 });
  }
  for (const [path] of text.matchAll(/\b\w{1,60}(?:(?:::|\\)\w{1,60}){1,8}/g)) {
    places.push({ path: path.replace(/::|\\/g, "/"), weight: 0.5 });
  }
  // Python prints the innermost frame last, and most other languages first.
  return /most recent call last/.test(text) ? places.reverse().slice(0, MAX_PLACES) : places.slice(0, MAX_PLACES);
}

/** How much a word looks like a name in code, by its spelling and by what stands around it. */
function nameWeight(word: string, line: string, at: number): number {
  const before = line.slice(Math.max(0, at - 2), at);
  const after = line.slice(at + word.length, at + word.length + 2);
  if (CODE_SPELLING.test(word) || /(`|\w[.#]|::|->)$/.test(before) || /^([`(]|\.\w|::)/.test(after)) return 1;
  return /^[A-Z]/.test(word) && at > 0 ? 0.5 : 0.15;
}

/** Reads a sentence, an error or a whole issue. */
export function readQuery(given: string): Query {
  const text = given.replace(/<!--[^<]{0,2000}?-->/g, " ").trim();
  const query: Query = { terms: new Map(), names: new Map(), phrases: new Map(), quoted: [], places: placesIn(text) };
  function count(key: number, word: string, weight: number, isPair = false): void {
    const term = query.terms.get(key);
    if (term) term.weight += weight;
    else if (query.terms.size < MAX_TERMS) query.terms.set(key, { text: word, weight, isPair });
  }
  const lines = text.replace(/\bhttps?:\/\/\S+/g, " ").split("\n");
  lines.forEach((line, number) => {
    if (number > 0 && BOILERPLATE.test(line)) return;
    const weight = number === 0 && line.length <= TITLE_LENGTH ? TITLE_WEIGHT : 1;
    let last: { key: number; word: string } | undefined;
    for (const { 0: word, index } of line.matchAll(WORD)) {
      if (word.length < 2 || word.length > 200) continue;
      const { whole, parts } = termsOf(word);
      if (whole) count(keyOf(whole), word, weight);
      const isCompound = whole !== undefined || parts.length > 1;
      for (const { text: own, stem } of parts) {
        const key = keyOf(stem);
        const part = isCompound ? own : word;
        count(key, part, weight);
        if (last) count(pairKey(last.key, key), `${last.word} ${part}`, weight, true);
        last = { key, word: part };
      }
      const known = query.names.get(word);
      if (parts.length === 0 || (known === undefined && query.names.size >= MAX_NAMES)) continue;
      query.names.set(word, Math.max(known ?? 0, nameWeight(word, line, index) * (weight > 1 ? 1 : 0.6)));
    }
    for (const { key, text: phrase } of phrasesOf(line)) {
      if (query.phrases.size < MAX_PHRASES) query.phrases.set(key, phrase);
    }
  });
  // Saying a word again adds less and less, so that a pasted log does not drown the description.
  for (const term of query.terms.values()) term.weight = (5 * term.weight) / (4 + term.weight);
  const quoted = [...text.matchAll(/(?<!\w)(["'`])([^\n"'`]{4,120})\1(?!\w)/g)].map((match) => match[2] ?? "");
  query.quoted = [...new Set(quoted.filter((each) => /\W/.test(each) && /\w{2}/.test(each)))].slice(0, 20);
  return query;
}
