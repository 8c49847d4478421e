import { statSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { stampOf } from "../files/sources.ts";
import type { SyntaxReader } from "../parse/reader.ts";
import { readRecord, startParsers } from "./read-file.ts";
import type { FileRecord } from "./record.ts";
import { packShard, type Shard, shardKey, shardNumber, unpackShard } from "./shard.ts";

const PARSE_MS = 45_000;
const PROGRESS_MS = 1000;
/** Requests that wait at each parser, so that it is never idle. */
const QUEUED = 4;
const FILES_PER_TURN = 500;

/** Options of every call that may have to bring the index up to date. */
export interface IndexOptions {
  /** Called about once a second while many files are being indexed. */
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
}

/** The records of the files that were asked for. */
export interface FileIndex {
  records: Map<string, FileRecord>;
  /** Files that were not reached in time. The next call goes on with them. */
  pending: number;
  /** Whether part of the stored index was damaged, and was made again. */
  repaired: boolean;
}

/** The files to index, out of `all` that exist. */
export interface Listing {
  wanted: string[];
  all: string[];
}

/** Brings the index up to date for some files, which may still be being listed. */
export type Indexer = (
  repository: Repository,
  files: Listing | Promise<Listing>,
  options?: IndexOptions,
) => Promise<FileIndex>;

interface Stale {
  file: string;
  size: number;
  stamp: string | undefined;
}

function stampAt(path: string): string | undefined {
  try {
    return stampOf(statSync(path));
  } catch {
    return undefined;
  }
}

/** Reads files until the time is up. */
async function readAll(
  repository: Repository,
  stale: Stale[],
  keep: (file: Stale, record: FileRecord) => void,
  { onProgress }: IndexOptions,
): Promise<void> {
  const deadline = performance.now() + PARSE_MS;
  const queue = stale.values();
  let reportAt = performance.now() + PROGRESS_MS;
  let done = 0;
  async function work(parser: SyntaxReader): Promise<void> {
    for (const each of queue) {
      repository.signal?.throwIfAborted();
      if (performance.now() > deadline) return;
      keep(each, await readRecord(repository, parser, each.file, each.size));
      // Parsing in this process never waits, so timers and signals need a turn.
      if (++done % 16 === 0) await nextTurn();
      if (performance.now() < reportAt) continue;
      reportAt = performance.now() + PROGRESS_MS;
      onProgress?.({ done, total: stale.length });
    }
  }
  const parsers = await startParsers(repository, stale.length);
  const workers = parsers.length > 0 ? parsers.flatMap((each) => Array(QUEUED).fill(each)) : [repository.syntax];
  const results = await Promise.allSettled(workers.map(work));
  await Promise.all(parsers.map((parser) => parser.close()));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

/** Makes an `Indexer`, which keeps what it has read in memory and in the cache. */
export function createIndexer(): Indexer {
  const shards = new Map<number, Shard>();

  let lastWanted: string[] = [];

  /** The files of the last call whose records are still good. It takes turns, so that a listing can go on meanwhile. */
  async function stillFresh(root: string): Promise<Map<string, FileRecord>> {
    const fresh = new Map<string, FileRecord>();
    for (const [count, file] of lastWanted.entries()) {
      if (count % FILES_PER_TURN === 0) await nextTurn();
      const known = shards.get(shardNumber(file))?.get(file);
      if (known?.stamp && known.stamp === stampAt(`${root}/${file}`)) fresh.set(file, known.record);
    }
    return fresh;
  }

  return async (repository, listing, options = {}) => {
    const { paths, disk } = repository;
    const [{ wanted, all }, fresh] = await Promise.all([
      listing,
      listing instanceof Promise ? stillFresh(paths.root) : undefined,
    ]);
    lastWanted = wanted;
    const index: FileIndex = { records: new Map(), pending: 0, repaired: false };
    const changed = new Set<number>();
    function shardOf(number: number): Shard {
      let shard = shards.get(number);
      if (shard) return shard;
      const bytes = disk.readBytes(shardKey(number));
      shard = bytes && unpackShard(bytes);
      if (bytes && !shard) {
        index.repaired = true;
        changed.add(number);
      }
      shard ??= new Map();
      shards.set(number, shard);
      return shard;
    }

    const stale: Stale[] = [];
    for (const file of wanted) {
      const record = fresh?.get(file);
      if (record) {
        index.records.set(file, record);
        continue;
      }
      const stats = statSync(`${paths.root}/${file}`, { throwIfNoEntry: false });
      if (!stats) continue;
      const stamp = stampOf(stats);
      const known = shardOf(shardNumber(file)).get(file);
      if (stamp && known?.stamp === stamp) index.records.set(file, known.record);
      else stale.push({ file, size: stats.size, stamp });
    }
    index.pending = stale.length;
    const keep = ({ file, stamp }: Stale, record: FileRecord): void => {
      const number = shardNumber(file);
      shardOf(number).set(file, { stamp, record });
      changed.add(number);
      index.records.set(file, record);
      index.pending--;
    };
    try {
      const sourceFirst = [0, 1, 2].flatMap((place) => stale.filter(({ file }) => standing(file) === place));
      await readAll(repository, sourceFirst, keep, options);
    } finally {
      const present = new Set(changed.size > 0 ? all : []);
      for (const number of changed) {
        const shard = shardOf(number);
        for (const file of shard.keys()) if (!present.has(file)) shard.delete(file);
        disk.writeBytes(shardKey(number), packShard(shard));
      }
    }
    // Files are read in no fixed order, and answers must not depend on it.
    if (stale.length > 0) index.records = new Map([...index.records].sort(([a], [b]) => (a < b ? -1 : 1)));
    return index;
  };
}
