import { COUNT_BITS, type FileRecord, HEAD, MAX_COUNT } from "../indexing/record.ts";
import { declaredKey, definedKey } from "../indexing/terms.ts";
import type { Query } from "./query.ts";

const FILTER_MASK = 0xffff;
const BLOCK_LENGTH = 1 << 18;
const SATURATION = 1.2;
const FILE_LENGTH_SHARE = 0.6;
const CHUNK_LENGTH_SHARE = 0.5;
const USUAL_CHUNK = 80;
const PAIR_WEIGHT = 0.5;

/** What a key stands for: a word anywhere, a word in a definition's name, a whole name, or words in a string. */
export type ClueKind = "word" | "declared" | "defined" | "phrase";

/** Something of the question that the index can be asked for. */
export interface Clue {
  kind: ClueKind;
  text: string;
  /** Its weight in the question, times how rare it is in the repository. */
  worth: number;
}

/** How well one file's text matches. */
export interface Match extends Record<ClueKind, number> {
  file: string;
  record: FileRecord;
  /** The score of its best item. */
  item: number;
  /** Chunk, clue and count, for each entry that matched. */
  hits: Uint32Array;
}

/** How rare something is that `count` of `total` files have. */
export function rarity(count: number, total: number): number {
  return Math.log(1 + (total - count + 0.5) / (count + 0.5));
}

function saturate(count: number, relativeLength: number, share: number): number {
  return (count * (SATURATION + 1)) / (count + SATURATION * (1 - share + share * relativeLength));
}

function cluesOf({ terms, names, phrases }: Query): Map<number, Clue> {
  const clues = new Map<number, Clue>();
  for (const [key, { text, weight, isPair }] of terms) {
    const worth = isPair ? weight * PAIR_WEIGHT : weight;
    clues.set(key, { kind: "word", text, worth });
    clues.set(declaredKey(key), { kind: "declared", text, worth });
  }
  for (const [text, worth] of names) clues.set(definedKey(text), { kind: "defined", text, worth });
  for (const [key, text] of phrases) clues.set(key, { kind: "phrase", text, worth: 1 });
  return clues;
}

/** Makes the function that finds these keys in a record. A clue's number is its key's place among them. */
function createScanner(keys: number[]): (record: FileRecord) => Uint32Array {
  const numbers = new Map(keys.map((key, number) => [key, number]));
  const filter = new Uint8Array(FILTER_MASK + 1);
  for (const key of keys) filter[key & FILTER_MASK] = 1;
  // Common words hit most files, so the hits of many files share one block, outside the heap.
  let block = new Uint32Array(0);
  let used = 0;

  return (record) => {
    const most = 3 * (record[HEAD.words] as number);
    if (block.length - used < most) {
      block = new Uint32Array(most + BLOCK_LENGTH);
      used = 0;
    }
    const first = used;
    const chunks = record[HEAD.chunks] as number;
    let at = HEAD.size + chunks;
    for (let chunk = 0; chunk < chunks; chunk++) {
      for (const end = record[HEAD.size + chunk] as number; at < end; at++) {
        const entry = record[at] as number;
        const key = entry >>> COUNT_BITS;
        if (filter[key & FILTER_MASK] === 0) continue;
        const clue = numbers.get(key);
        if (clue === undefined) continue;
        block[used++] = chunk;
        block[used++] = clue;
        block[used++] = entry & MAX_COUNT;
      }
    }
    return block.subarray(first, used);
  };
}

/** Calls `visit` with what each hit adds to the score of its chunk. */
export function scoreHits(
  { record, hits }: Match,
  clues: Clue[],
  visit: (chunk: number, clue: Clue, score: number) => void,
): void {
  for (let at = 0; at < hits.length; at += 3) {
    const chunk = hits[at] as number;
    const clue = clues[hits[at + 1] as number] as Clue;
    const start = chunk === 0 ? HEAD.size + (record[HEAD.chunks] as number) : (record[HEAD.size + chunk - 1] as number);
    const length = ((record[HEAD.size + chunk] as number) - start) / USUAL_CHUNK;
    const share = clue.kind === "word" ? saturate(hits[at + 2] as number, length, CHUNK_LENGTH_SHARE) : 0.5;
    visit(chunk, clue, clue.worth * share);
  }
}

/** BM25 of every file and of its best item, in one pass over the index. */
export function matchFiles(records: Map<string, FileRecord>, query: Query): { matches: Match[]; clues: Clue[] } {
  const byKey = cluesOf(query);
  const clues = [...byKey.values()];
  const hitsIn = createScanner([...byKey.keys()]);

  const matches: Match[] = [];
  const files = new Uint32Array(clues.length);
  const lastFile = new Int32Array(clues.length).fill(-1);
  let totalLength = 0;
  for (const [file, record] of records) {
    const hits = hitsIn(record);
    for (let at = 1; at < hits.length; at += 3) {
      const clue = hits[at] as number;
      if (lastFile[clue] !== matches.length) files[clue] = (files[clue] as number) + 1;
      lastFile[clue] = matches.length;
    }
    totalLength += record[HEAD.length] as number;
    matches.push({ file, record, hits, word: 0, declared: 0, defined: 0, phrase: 0, item: 0 });
  }
  clues.forEach((clue, number) => {
    const count = files[number] as number;
    // A name or a message points at one place only if few files have it.
    const isExact = clue.kind === "defined" || clue.kind === "phrase";
    clue.worth *= isExact ? 4 / Math.sqrt(count || 1) + 1 / (count || 1) : rarity(count, records.size);
  });

  const counts = new Uint32Array(clues.length);
  for (const match of matches) {
    const { hits, record } = match;
    if (hits.length === 0) continue;
    const length = ((record[HEAD.length] as number) * records.size) / (totalLength || 1);
    for (let at = 1; at < hits.length; at += 3) {
      counts[hits[at] as number] = (counts[hits[at] as number] as number) + (hits[at + 1] as number);
    }
    for (let at = 1; at < hits.length; at += 3) {
      const count = counts[hits[at] as number] as number;
      if (count === 0) continue;
      counts[hits[at] as number] = 0;
      const { kind, worth } = clues[hits[at] as number] as Clue;
      if (kind === "word") match.word += worth * saturate(count, length, FILE_LENGTH_SHARE);
      else if (kind === "declared") match.declared += worth * saturate(count, length, FILE_LENGTH_SHARE);
      else match[kind] += worth;
    }
    let current = -1;
    let sum = 0;
    scoreHits(match, clues, (chunk, _, score) => {
      sum = chunk === current ? sum + score : score;
      current = chunk;
      if (sum > match.item) match.item = sum;
    });
  }
  return { matches, clues };
}
