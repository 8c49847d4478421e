import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describeError, writeAtomically } from "@x/core/internal";
import type { Postings } from "../search/postings.ts";
import { encodeSegment, readSegment, type Segment } from "./segment-file.ts";

/** A segment whose postings may have to be read from disk each time. */
export interface Held {
  name: string;
  rows: Float64Array;
  /** Throws `StaleCache` if the file has changed under us. */
  postings(): Postings;
  /** Says that it is no longer in use. */
  release(): void;
}

export class StaleCache extends Error {}

/** The index's folder. If it cannot be written, everything stays in memory and `fault` says why. */
export interface Cache {
  dir: string;
  fault?: string;
  load(name: string): (Held & { note: unknown }) | undefined;
  save(name: string, segment: Segment, note: unknown): Held;
  write(name: string, content: string | Buffer): boolean;
  /** Deletes the segments that belong to any of these transcripts' keys. */
  remove(keys: ReadonlySet<string>): void;
}

export function openCache(dir: string, memoryBytes: number): Cache {
  let room = memoryBytes;

  function hold(name: string, rows: Float64Array, postings: Postings, onDisk: boolean): Held {
    const size = postings.keys.length;
    let kept = !onDisk || 10 * size <= room ? postings : undefined;
    if (kept) room -= 10 * size;
    return {
      name,
      rows,
      postings() {
        const found = kept ?? readSegment(join(dir, name))?.postings;
        if (found?.keys.length !== size) throw new StaleCache(`The index file ${name} changed during the search.`);
        return found;
      },
      release() {
        if (kept) room += 10 * size;
        kept = undefined;
      },
    };
  }

  function attempt(change: () => void): boolean {
    try {
      change();
      return true;
    } catch (error) {
      cache.fault ??= describeError(error);
      return false;
    }
  }

  const cache: Cache = {
    dir,
    write: (name, content) => attempt(() => writeAtomically(join(dir, name), content)),
    save: (name, segment, note) =>
      hold(name, segment.rows, segment.postings, cache.write(name, encodeSegment(segment, note))),
    load(name) {
      let found: ReturnType<typeof readSegment>;
      attempt(() => {
        found = readSegment(join(dir, name));
      });
      return found && { ...hold(name, found.rows, found.postings, true), note: found.note };
    },
    remove(keys) {
      attempt(() => {
        for (const name of readdirSync(dir)) {
          if (keys.has(name.split(".")[0] ?? "")) rmSync(join(dir, name), { force: true });
        }
      });
    },
  };
  return cache;
}
