import { setImmediate as nextTurn } from "node:timers/promises";
import { standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { hasStamp, type Stamp, stampOf, statsAt } from "../files/stamps.ts";
import type { SyntaxReader } from "../parse/reader.ts";
import { readRecord, startParsers } from "./read-file.ts";
import type { FileRecord } from "./record.ts";
import { type Filed, SHARDS, type Shard, shardNumber } from "./shard.ts";
import { createShelf, type Shelf } from "./shelf.ts";

const PARSE_MS = 45_000;
const PROGRESS_MS = 1000;
/** Requests that wait at each parser, so that it is never idle. */
const QUEUED = 4;
const SHARDS_PER_TURN = 4;
const MAX_UNSAVED_BYTES = 8 << 20;

/** Options of every call that may have to bring the index up to date. */
export interface IndexOptions {
  /** Called about once a second while many files are being indexed. */
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
}

/** The records of some files. A large index is not held whole, so each is good only until the next is asked for. */
export interface Records {
  files: string[];
  /** The record of the file at a place in `files`. */
  at(place: number): FileRecord;
  /** Visits every record, in no fixed order. */
  each(visit: (record: FileRecord, place: number) => void): void;
}

/** Every record at once, in the order of the files. */
export function byFile(records: Records): Map<string, FileRecord> {
  const all = new Array<[string, FileRecord]>(records.files.length);
  records.each((record, place) => {
    all[place] = [records.files[place] as string, record.slice()];
  });
  return new Map(all);
}

/** The records of the files that were asked for. */
export interface FileIndex {
  records: Records;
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

/** Brings the index up to date for some files. While they are still being listed, it checks all that it knows. */
export type Indexer = (
  repository: Repository,
  files: Listing | Promise<Listing>,
  options?: IndexOptions,
) => Promise<FileIndex>;

interface Stale {
  file: string;
  shard: number;
  size: number;
  stamp: Stamp | null;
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

interface Found {
  file: string;
  shard: number;
  filed: Filed;
}

function recordsOf(found: Found[], shelf: Shelf): Records {
  function at(place: number): FileRecord {
    const { file, filed } = found[place] as Found;
    return shelf.recordOf(file, filed);
  }
  return {
    files: found.map(({ file }) => file),
    at,
    each(visit) {
      const byShard = Array.from({ length: SHARDS }, (): number[] => []);
      for (let place = 0; place < found.length; place++) byShard[(found[place] as Found).shard]?.push(place);
      for (const places of byShard) for (const place of places) visit(at(place), place);
    },
  };
}

/** Makes an `Indexer`, which keeps what it has read in the cache, and some of it in memory. */
export function createIndexer(): Indexer {
  let kept: Shelf | undefined;
  let calls = 0;

  return async (repository, listing, options = {}) => {
    const { root } = repository.paths;
    kept ??= createShelf(repository.disk);
    const shelf = kept;
    const call = ++calls;
    const changed = new Set<number>();
    let repaired = false;
    const shardOf = (number: number): Shard =>
      shelf.open(number, () => {
        repaired = true;
        changed.add(number);
      });

    /** It takes turns, so that the listing can go on meanwhile. */
    async function checkKnownFiles(): Promise<void> {
      for (let number = 0; number < SHARDS; number++) {
        if (number % SHARDS_PER_TURN === 0) await nextTurn();
        shardOf(number).forEach((filed, file) => {
          if (hasStamp(statsAt(`${root}/${file}`), filed.stamp)) filed.checkedIn = call;
        });
      }
    }
    const [{ wanted, all }] = await Promise.all([listing, listing instanceof Promise && checkKnownFiles()]);

    const found: Found[] = [];
    const stale: Stale[] = [];
    for (const file of wanted) {
      const shard = shardNumber(file);
      const filed = shardOf(shard).get(file);
      const isChecked = filed?.checkedIn === call;
      const stats = isChecked ? undefined : statsAt(`${root}/${file}`);
      if (filed && (isChecked || hasStamp(stats, filed.stamp))) found.push({ file, shard, filed });
      else if (stats) stale.push({ file, shard, size: stats.size, stamp: stampOf(stats) ?? null });
    }
    let pending = stale.length;
    let unsavedBytes = 0;
    function saveChanged(): void {
      const present = new Set(changed.size > 0 ? all : []);
      for (const number of changed) {
        const shard = shardOf(number);
        for (const file of shard.keys()) if (!present.has(file)) shard.delete(file);
        shelf.save(number);
      }
      changed.clear();
      unsavedBytes = 0;
    }
    function keep({ file, shard, stamp }: Stale, record: FileRecord): void {
      const filed = { stamp, record, checkedIn: call };
      shardOf(shard).set(file, filed);
      changed.add(shard);
      found.push({ file, shard, filed });
      pending--;
      unsavedBytes += record.byteLength;
      if (unsavedBytes > MAX_UNSAVED_BYTES) saveChanged();
    }
    try {
      // Shard by shard, so that each saving along the way rewrites few of them.
      stale.sort((a, b) => a.shard - b.shard);
      const sourceFirst = [0, 1, 2].flatMap((place) => stale.filter(({ file }) => standing(file) === place));
      await readAll(repository, sourceFirst, keep, options);
    } finally {
      saveChanged();
    }
    // Files are read in no fixed order, and answers must not depend on it.
    if (stale.length > 0) found.sort((a, b) => (a.file < b.file ? -1 : 1));
    return { records: recordsOf(found, shelf), pending, repaired };
  };
}
