import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Entry, Import, Structure } from "../item.ts";
import { declaredKey, definedKey, KEY_BITS, keyOf, keysOfWord, scanPhrases, scanWords } from "./terms.ts";

/** An entry is a key, shifted left by this, and how often it occurs. */
export const COUNT_BITS: number = 32 - KEY_BITS;
export const MAX_COUNT: number = 2 ** COUNT_BITS - 1;
/** A function longer than this is also searched by the functions inside it. */
const LONG_ITEM = 60;
const WINDOW_LINES = 50;
const CALLABLE = /^(function|method|constructor|test)$/;
const MEMBERS = new Set(["field", "property", "variant", "impl", "extension", "key", "rule"]);

/** An item as the index keeps it. A stretch of a file that has no items is of the kind `lines`. */
export type Indexed = [
  path: string,
  kind: string,
  line: number,
  signature: string,
  startLine: number,
  endLine: number,
  isLocal: 0 | 1,
];

/** What is known of a file besides its words. */
export interface Facts {
  /** Too large, minified or unreadable. */
  skipped?: true;
  items: Indexed[];
  imports: Import[];
  /** The packages or namespaces that it declares. */
  namespaces?: string[];
}

/**
 * One file in the index, as 32-bit numbers: a head, where each chunk ends, the chunks' entries, the file's words, the
 * names that it defines, and its facts as deflated JSON. Chunk 0 is what lies outside every item, and chunk N is item N - 1.
 */
export type FileRecord = Uint32Array;

/** The places in a record's head. */
export const HEAD = { chunks: 0, words: 1, names: 2, facts: 3, factBytes: 4, length: 5, skipped: 6, size: 7 } as const;

const at = (record: FileRecord, place: number): number => record[place] as number;

/** The keys of a file's words, as they are spelled. */
export function wordsOf(record: FileRecord): Uint32Array {
  return record.subarray(at(record, HEAD.words), at(record, HEAD.names));
}

/** The keys of the names that a file defines. */
export function namesOf(record: FileRecord): Uint32Array {
  return record.subarray(at(record, HEAD.names), at(record, HEAD.facts));
}

/** A file's items and imports. */
export function factsOf(record: FileRecord): Facts {
  const start = record.byteOffset + at(record, HEAD.facts) * 4;
  const packed = new Uint8Array(record.buffer, start, at(record, HEAD.factBytes));
  return JSON.parse(inflateRawSync(packed).toString()) as Facts;
}

interface Chunks {
  items: Indexed[];
  /** The chunk of each line, counted from 0. */
  owners: Uint32Array;
  /** The names that are defined in each chunk. */
  names: string[][];
}

function chunksOfItems(entries: Entry[], lines: number): Chunks {
  const chunks: Chunks = { items: [], owners: new Uint32Array(lines), names: [[]] };
  const open: Entry[] = [];
  for (const entry of entries) {
    const { path, kind, line, signature, startLine, endLine } = entry;
    open[entry.depth] = entry;
    const around = open.slice(0, entry.depth).findLast((each) => CALLABLE.test(each.kind));
    if (around && around.kind !== "test" && around.endLine - around.startLine < LONG_ITEM) continue;
    if (!MEMBERS.has(kind)) {
      chunks.items.push([path, kind, line, signature, startLine, endLine, around ? 1 : 0]);
      chunks.names.push([]);
      chunks.owners.fill(chunks.items.length, entry.docLine - 1, endLine);
    }
    const isDefinition = kind !== "test" && kind !== "impl" && kind !== "extension";
    if (isDefinition) chunks.names[chunks.owners[line - 1] ?? 0]?.push(entry.name);
  }
  return chunks;
}

function chunksOfLines(lines: number): Chunks {
  const chunks: Chunks = { items: [], owners: new Uint32Array(lines), names: [[]] };
  for (let first = 1; first <= lines; first += WINDOW_LINES) {
    const last = Math.min(lines, first + WINDOW_LINES - 1);
    chunks.items.push(["", "lines", first, "", first, last, 1]);
    chunks.owners.fill(chunks.items.length, first - 1, last);
  }
  return chunks;
}

/** Appends each distinct key with its count. */
function addEntries(keys: number[], entries: number[]): void {
  const sorted = Uint32Array.from(keys).sort();
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    while (sorted[end] === sorted[start]) end++;
    entries.push(((sorted[start] as number) << COUNT_BITS) | Math.min(MAX_COUNT, end - start));
  }
}

/** The record of a text, which is cut into items if it has a structure. Without a text, the file was skipped. */
export function makeRecord(text: string | undefined, structure?: Structure): FileRecord {
  const lines = text ? text.replace(/\n$/, "").split("\n") : [];
  const hasItems = structure && structure.entries.length > 0;
  const { items, owners, names } = hasItems
    ? chunksOfItems(structure.entries, lines.length)
    : chunksOfLines(lines.length);
  const keys = Array.from({ length: items.length + 1 }, (): number[] => []);
  const words = new Set<number>();
  lines.forEach((line, index) => {
    const own = keys[owners[index] as number] as number[];
    scanWords(line, own, words);
    if (structure) scanPhrases(line, own);
  });
  const entries: number[] = [];
  const ends: number[] = [];
  const first = HEAD.size + keys.length;
  let length = 0;
  keys.forEach((own, chunk) => {
    length += own.length;
    for (const name of names[chunk] ?? []) own.push(definedKey(name), ...keysOfWord(name).map(declaredKey));
    addEntries(own, entries);
    ends.push(first + entries.length);
  });
  const defined = new Set(items.flatMap(([path, , , , , , isLocal]) => (isLocal ? [] : keyOf(lastName(path)))));
  const facts: Facts = {
    items,
    imports: structure?.imports ?? [],
    ...(structure?.namespaces && { namespaces: structure.namespaces }),
    ...(text === undefined && { skipped: true }),
  };
  const packed = deflateRawSync(JSON.stringify(facts), { level: 1, memLevel: 4, chunkSize: 1024 });
  const wordsAt = first + entries.length;
  const namesAt = wordsAt + words.size;
  const factsAt = namesAt + defined.size;
  const record = new Uint32Array(factsAt + Math.ceil(packed.length / 4));
  record.set([keys.length, wordsAt, namesAt, factsAt, packed.length, length, Number(text === undefined)]);
  record.set(ends, HEAD.size);
  record.set(entries, first);
  record.set([...words], wordsAt);
  record.set([...defined], namesAt);
  new Uint8Array(record.buffer).set(packed, factsAt * 4);
  return record;
}

/** The last name of an item's path. */
export function lastName(path: string): string {
  return path.slice(path.lastIndexOf(":") + 1);
}
