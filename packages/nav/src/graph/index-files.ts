import { statSync } from "node:fs";
import { isCode } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { stampOf, tryParse } from "../files/sources.ts";
import type { Import, Item } from "../item.ts";

const MAX_FILE_BYTES = 1 << 20;
const PARSE_MS = 45_000;
const UNLISTED = new Set(["test", "field", "property", "variant", "impl", "extension", "key", "rule", "constructor"]);

/** A definition as the index keeps it. */
export type Indexed = [path: string, kind: string, line: number, signature: string];

/** What the graph needs of one file. */
export interface Facts {
  stamp: string | undefined;
  /** Too large, minified or unreadable. */
  skipped?: true;
  definitions: Indexed[];
  imports: Import[];
  /** Each word of the text once, joined by spaces. */
  words: string;
}

/** The facts of code files, and how many were not reached in time. */
export interface FileIndex {
  facts: Map<string, Facts>;
  pending: number;
}

function definitionsOf(items: Item[]): Indexed[] {
  const open: Item[] = [];
  return items.flatMap((item): Indexed[] => {
    open[item.depth] = item;
    const local = open.slice(0, item.depth).some(({ kind }) => /^(function|method|constructor|test)$/.test(kind));
    return local || UNLISTED.has(item.kind) ? [] : [[item.path, item.kind, item.line, item.signature]];
  });
}

/** Makes the function that brings the index up to date for the files in `wanted`, out of `all` that exist. */
export function createIndexer({
  paths,
  formatOf,
  sources,
  disk,
}: Repository): (wanted: string[], all: string[]) => Promise<FileIndex> {
  /** The index is stored in pieces, so that one edit rewrites one of them. */
  const shards = new Map<number, Map<string, Facts>>();
  const shardNumber = (file: string): number => {
    let sum = 0;
    for (let at = 0; at < file.length; at++) sum = (sum * 31 + file.charCodeAt(at)) & 0xffff;
    return sum % 32;
  };
  function shardOf(number: number): Map<string, Facts> {
    const stored = shards.has(number) ? undefined : disk.read<[string, Facts][]>(`\0index ${number}`);
    const shard = shards.get(number) ?? new Map(Array.isArray(stored) ? stored : []);
    shards.set(number, shard);
    return shard;
  }

  async function factsOf(file: string, size: number, stamp: string | undefined): Promise<Facts> {
    const parsed = size <= MAX_FILE_BYTES ? await tryParse(sources, file, { store: false }) : undefined;
    if (!parsed) return { stamp, skipped: true, definitions: [], imports: [], words: "" };
    const words = [...new Set(parsed.source.text.match(/[A-Za-z_$\u00c0-\uffff][\w$\u00c0-\uffff]+/g))].filter(
      (word) => word.length < 64,
    );
    return { stamp, definitions: definitionsOf(parsed.items), imports: parsed.imports, words: words.join(" ") };
  }

  return async (wanted, all) => {
    const deadline = performance.now() + PARSE_MS;
    const facts = new Map<string, Facts>();
    const changed = new Set<number>();
    let pending = 0;
    for (const file of wanted.filter((each) => isCode(formatOf(each)))) {
      const stats = statSync(`${paths.root}/${file}`, { throwIfNoEntry: false });
      if (!stats) continue;
      const number = shardNumber(file);
      const stamp = stampOf(stats);
      const shard = shardOf(number);
      let known = shard.get(file);
      if (!stamp || known?.stamp !== stamp) {
        if (performance.now() > deadline) {
          pending++;
          continue;
        }
        known = await factsOf(file, stats.size, stamp);
        shard.set(file, known);
        changed.add(number);
      }
      facts.set(file, known);
    }
    const present = new Set(changed.size > 0 ? all : []);
    for (const number of changed) {
      const shard = shardOf(number);
      for (const file of shard.keys()) if (!present.has(file)) shard.delete(file);
      disk.write(`\0index ${number}`, [...shard]);
    }
    return { facts, pending };
  };
}
