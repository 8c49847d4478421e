import { clipWords, hashOf, oneLine } from "@x/core/internal";
import { abandonedRanges, type Ranges } from "../read/branches.ts";
import { type Cursor, type Located, scan, startCursor } from "../read/scan.ts";
import { openSource, type Source } from "../read/source.ts";
import { traitsOf } from "../search/corpus.ts";
import { createPostingsBuilder, hashText } from "../search/postings.ts";
import type { TranscriptInfo } from "../turn.ts";
import type { Cache, Held } from "./cache.ts";
import { ROW } from "./segment-file.ts";

export const TYPED = 16;
/** Raise it when the same lines come to give other turns, and every transcript is indexed again. */
const READER_VERSION = 3;

/** What is known of an indexed transcript. It is the note in the transcript's last segment. */
export interface Manifest {
  readerVersion?: number;
  /** The file's size and time when it was last read. */
  stamp: string;
  /** Of the bytes at the start and before the cursor, to tell a file that grew from one that was rewritten. */
  fingerprint: string;
  cursor: Cursor;
  /** The names of its full segments. */
  sealed: string[];
  abandoned: Ranges;
  title: string;
  updatedAt: string;
  counts: { user: number; assistant: number; tool: number };
}

export interface Indexed {
  info: TranscriptInfo;
  manifest: Manifest;
  segments: Held[];
}

export const cacheKey = (file: string): string => hashOf(file, 24);

export function loadIndexed(cache: Cache, info: TranscriptInfo): Indexed | undefined {
  const last = cache.load(`${cacheKey(info.file)}.last`);
  if (!last) return undefined;
  const manifest = last.note as Manifest;
  const segments = [...manifest.sealed.flatMap((name) => cache.load(name) ?? []), last];
  const isWhole = segments.length > manifest.sealed.length;
  if (isWhole && manifest.readerVersion === READER_VERSION) return { info, manifest, segments };
  for (const segment of segments) segment.release();
  return undefined;
}

function fingerprintOf(source: Source, offset: number): string {
  const length = Math.min(512, offset);
  return hashOf(Buffer.concat([source.read(0, length), source.read(offset - length, length)]), 16);
}

function rowOf({ turn, offset, context }: Located, length: number): number[] {
  // A fork's copy of a turn has the same id, time and text.
  const identity = hashText(turn.id + turn.timestamp) * 2 ** 20 + (hashText(turn.text, 200) >>> 12);
  return [
    offset,
    context,
    turn.line,
    Date.parse(turn.timestamp),
    length,
    traitsOf(turn) | (turn.typed ? TYPED : 0),
    identity,
  ];
}

function emptyManifest({ startedAt }: TranscriptInfo): Manifest {
  const counts = { user: 0, assistant: 0, tool: 0 };
  return {
    readerVersion: READER_VERSION,
    stamp: "",
    fingerprint: "",
    cursor: startCursor(),
    sealed: [],
    abandoned: [],
    title: "",
    updatedAt: startedAt,
    counts,
  };
}

export interface IndexJob {
  cache: Cache;
  split(text: string): string[];
  redact?(text: string): string;
  /** Called with the number of further bytes read. */
  advance(bytes: number): Promise<void>;
}

/** Indexes what a transcript has gained since `before`, or all of it if it was rewritten. */
export async function indexTranscript(
  job: IndexJob,
  info: TranscriptInfo,
  stamp: string,
  before?: Indexed,
): Promise<Indexed> {
  const { cache, split, redact = String } = job;
  const key = cacheKey(info.file);
  const source = openSource(info.file);
  try {
    const grown = before?.manifest.fingerprint === fingerprintOf(source, before?.manifest.cursor.offset ?? 0);
    const manifest = before && grown ? structuredClone(before.manifest) : emptyManifest(info);
    const segments = before && grown ? [...before.segments] : [];
    const open = segments.pop();
    let rows = Array.from(open?.rows ?? []);
    let builder = createPostingsBuilder(split, open?.postings(), rows.length / ROW.size);
    for (const old of before?.segments ?? []) if (!segments.includes(old)) old.release();
    if (before && !grown) cache.remove(new Set([key]));
    const save = (name: string, note: unknown): Held =>
      cache.save(name, { rows: Float64Array.from(rows), postings: builder.build() }, note);
    const { cursor } = manifest;
    let reported = cursor.offset;
    for (const located of scan(source, info, cursor)) {
      const { turn } = located;
      if (builder.full()) {
        // Named for its content, so that two processes indexing at once write the same file.
        const name = `${key}.${rows[ROW.offset]}-${fingerprintOf(source, located.offset)}`;
        segments.push(save(name, null));
        manifest.sealed.push(name);
        rows = [];
        builder = createPostingsBuilder(split);
      }
      rows.push(...rowOf(located, builder.add(turn.text)));
      manifest.counts[turn.role]++;
      if (turn.timestamp > manifest.updatedAt) manifest.updatedAt = turn.timestamp;
      if (!manifest.title && turn.role === "user")
        manifest.title = clipWords(oneLine(redact(turn.text.slice(0, 5000))), 120);
      if (cursor.offset - reported < 1 << 19) continue;
      await job.advance(cursor.offset - reported);
      reported = cursor.offset;
    }
    manifest.stamp = stamp;
    manifest.fingerprint = fingerprintOf(source, cursor.offset);
    if (cursor.state.branched) manifest.abandoned = abandonedRanges(source);
    segments.push(save(`${key}.last`, manifest));
    await job.advance(cursor.offset - reported);
    return { info, manifest, segments };
  } finally {
    source.close();
  }
}
