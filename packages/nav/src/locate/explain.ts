import { clip, maskSecrets, oneLine, splitWords } from "@x/core/internal";
import { factsOf, type Indexed } from "../indexing/record.ts";
import { type Clue, scoreHits } from "./match.ts";
import type { Candidate } from "./rank.ts";

const MAX_ITEMS = 3;
const MAX_WORDS = 4;
/** An item is listed if it scores this share of the file's best. */
const NEAR_BEST = 0.5;

/** Why a file or an item matched. */
export interface Reason {
  /**
   * `frame`: the question names this line. `named`: it names this file. `defines`: a name in it is defined here.
   * `string`: its text stands here. `words`: these words of it do. `path`: words of it are in the file's name.
   * `used-by`: another good match uses this file. `tested`: this file's tests match.
   */
  kind: "frame" | "named" | "defines" | "string" | "words" | "path" | "used-by" | "tested";
  text?: string;
}

/** An item that matched. In a file without items it is a stretch of the kind `lines`, with an empty `path`. */
export interface FoundItem {
  path: string;
  kind: string;
  startLine: number;
  endLine: number;
  why: Reason[];
}

/** A file that matched, with its best items first. */
export interface FoundFile {
  file: string;
  /** Only for comparing the files of one answer. */
  score: number;
  why: Reason[];
  items: FoundItem[];
}

const shown = (text: string): string => clip(oneLine(maskSecrets(text, "keys")), 60);

function reasonsOf(scores: Map<Clue, number>, path: string): Reason[] {
  const clues = [...scores].sort((a, b) => b[1] - a[1]).map(([clue]) => clue);
  const defined = clues.find(({ kind, text }) => kind === "defined" && `::${path}`.endsWith(`::${text}`));
  const phrase = clues.find(({ kind }) => kind === "phrase");
  const words = clues.flatMap(({ kind, text }) => (kind === "phrase" || text === defined?.text ? [] : text.split(" ")));
  const wholes = defined ? [defined.text, ...words] : words;
  const parts = new Set(wholes.flatMap((word) => splitWords(word).filter((part) => part !== word.toLowerCase())));
  const unsaid = words.filter((word) => !parts.has(word.toLowerCase()));
  const distinct = [...new Map(unsaid.map((word) => [word.toLowerCase(), word])).values()].slice(0, MAX_WORDS);
  const reasons: Reason[] = [];
  if (defined) reasons.push({ kind: "defines", text: shown(defined.text) });
  if (phrase) reasons.push({ kind: "string", text: shown(phrase.text) });
  if (distinct.length > 0) reasons.push({ kind: "words", text: shown(distinct.join(" ")) });
  return reasons;
}

/** A ranked file with its best items, and why each matched. */
export function explain({ match, record, signals, score, line, quote, usedBy }: Candidate, clues: Clue[]): FoundFile {
  const { items } = factsOf(record);
  const chunks = new Map<number, { total: number; scores: Map<Clue, number>; first: Reason[] }>();
  const chunkAt = (number: number) => {
    const chunk = chunks.get(number) ?? { total: 0, scores: new Map<Clue, number>(), first: [] as Reason[] };
    chunks.set(number, chunk);
    return chunk;
  };
  scoreHits(match, clues, (number, clue, part) => {
    const chunk = chunkAt(number);
    chunk.total += part;
    chunk.scores.set(clue, part);
  });
  function point(at: number, reason: Reason): void {
    const chunk = chunkAt(items.findLastIndex(([, , , , start, end]) => start <= at && at <= end) + 1);
    chunk.total += match.item + 1;
    chunk.first.push(reason);
  }
  if (line) point(line, { kind: "frame", text: String(line) });
  if (quote) point(quote.line, { kind: "string", text: shown(quote.text) });

  const describe = (number: number, path: string): Reason[] => {
    const { first, scores } = chunkAt(number);
    return [...first, ...reasonsOf(scores, path).filter(({ kind }) => first.every((each) => each.kind !== kind))];
  };
  const best = [...chunks].filter(([number]) => number > 0).sort((a, b) => b[1].total - a[1].total);
  const least = NEAR_BEST * Math.min(match.item, best[0]?.[1].total ?? 0);
  const found = best
    .filter(([, { total }]) => total >= least)
    .slice(0, MAX_ITEMS)
    .map(([number]): FoundItem => {
      const [path, kind, , , startLine, endLine] = items[number - 1] as Indexed;
      return { path, kind, startLine, endLine, why: describe(number, path) };
    });
  const why: Reason[] = [];
  if (signals.named > 0) why.push({ kind: "named" });
  else if (signals.covered >= 0.5) why.push({ kind: "path" });
  if (signals.tested > 0.8) why.push({ kind: "tested" });
  if (usedBy && signals.used > 0.5) why.push({ kind: "used-by", text: usedBy });
  if (found.length === 0 || chunkAt(0).first.length > 0) why.push(...describe(0, ""));
  return { file: match.file, score: Number(score.toFixed(2)), why, items: found };
}
