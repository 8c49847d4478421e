import type { Records } from "../indexing/indexer.ts";
import { COUNT_BITS, type FileRecord, HEAD, MAX_COUNT } from "../indexing/record.ts";
import { declaredKey, definedKey } from "../indexing/terms.ts";
import type { Query } from "./query.ts";

const FILTER_MASK = 0x3fff;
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
  /** How many words it has. */
  length: number;
  isSkipped: boolean;
  /** The score of its best item. */
  item: number;
  /** Three numbers for each entry that matched: its chunk, its clue, and the chunk's length above the bits of its count. */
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

/** The place of the next entry whose key passes the filter, or `end`. Every entry of the index goes through this loop. */
function nextLikely(record: FileRecord, from: number, end: number, filter: Uint8Array): number {
  // V8 would read a module's constants again at each turn.
  const shift = COUNT_BITS;
  const mask = FILTER_MASK;
  let at = from;
  while (at < end && filter[((record[at] as number) >>> shift) & mask] === 0) at++;
  return at;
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
    const start = HEAD.size + (record[HEAD.chunks] as number);
    const end = record[HEAD.words] as number;
    let chunk = 0;
    for (let at = nextLikely(record, start, end, filter); at < end; at = nextLikely(record, at + 1, end, filter)) {
      const entry = record[at] as number;
      const clue = numbers.get(entry >>> COUNT_BITS);
      if (clue === undefined) continue;
      while ((record[HEAD.size + chunk] as number) <= at) chunk++;
      const chunkStart = chunk === 0 ? start : (record[HEAD.size + chunk - 1] as number);
      const length = (record[HEAD.size + chunk] as number) - chunkStart;
      block[used++] = chunk;
      block[used++] = clue;
      block[used++] = (length << COUNT_BITS) | (entry & MAX_COUNT);
    }
    return block.subarray(first, used);
  };
}

/** Calls `visit` with what each hit adds to the score of its chunk. */
export function scoreHits(
  { hits }: Match,
  clues: Clue[],
  visit: (chunk: number, clue: Clue, score: number) => void,
): void {
  for (let at = 0; at < hits.length; at += 3) {
    const chunk = hits[at] as number;
    const clue = clues[hits[at + 1] as number] as Clue;
    const packed = hits[at + 2] as number;
    const length = (packed >>> COUNT_BITS) / USUAL_CHUNK;
    const share = clue.kind === "word" ? saturate(packed & MAX_COUNT, length, CHUNK_LENGTH_SHARE) : 0.5;
    visit(chunk, clue, clue.worth * share);
  }
}

/** BM25 of every file and of its best item, in one pass over the index. */
export function matchFiles(records: Records, query: Query): { matches: Match[]; clues: Clue[] } {
  const byKey = cluesOf(query);
  const clues = [...byKey.values()];
  const hitsIn = createScanner([...byKey.keys()]);

  const total = records.files.length;
  const matches = new Array<Match>(total);
  const files = new Uint32Array(clues.length);
  const lastFile = new Int32Array(clues.length).fill(-1);
  let totalLength = 0;
  records.each((record, place) => {
    const hits = hitsIn(record);
    for (let at = 1; at < hits.length; at += 3) {
      const clue = hits[at] as number;
      if (lastFile[clue] !== place) files[clue] = (files[clue] as number) + 1;
      lastFile[clue] = place;
    }
    const file = records.files[place] as string;
    const length = record[HEAD.length] as number;
    const isSkipped = record[HEAD.skipped] === 1;
    totalLength += length;
    matches[place] = { file, length, isSkipped, hits, word: 0, declared: 0, defined: 0, phrase: 0, item: 0 };
  });
  clues.forEach((clue, number) => {
    const count = files[number] as number;
    // A name or a message points at one place only if few files have it.
    const isExact = clue.kind === "defined" || clue.kind === "phrase";
    clue.worth *= isExact ? 4 / Math.sqrt(count || 1) + 1 / (count || 1) : rarity(count, total);
  });

  const counts = new Uint32Array(clues.length);
  for (const match of matches) {
    const { hits } = match;
    if (hits.length === 0) continue;
    const length = (match.length * total) / (totalLength || 1);
    for (let at = 1; at < hits.length; at += 3) {
      counts[hits[at] as number] = (counts[hits[at] as number] as number) + ((hits[at + 1] as number) & MAX_COUNT);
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
