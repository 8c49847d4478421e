import { appendFileSync, closeSync, fstatSync, fsyncSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode, WaymarkError } from "../errors.ts";
import { flushName } from "../files/flush.ts";
import { readBytesIfPresent } from "../files/read.ts";
import { makePrivateDir } from "../files/write.ts";
import { erasuresOf, isReplicated, keyOfLine } from "./erasures.ts";

/** The bytes under an event log. Implement it to keep a log somewhere else. No method may return a promise. */
export interface LogStorage {
  /** How messages name this log. */
  readonly name: string;
  /** Adds text at the end in one step, whoever else is appending. */
  append(text: string): void;
  read(): Buffer;
  /** A value that differs whenever the content does. */
  stamp(): string;
  /** Overwrites `[start, end)` ranges with spaces, moving nothing. */
  blank(ranges: ReadonlyArray<readonly [number, number]>): void;
}

function openForAppend(file: string): number {
  try {
    return openSync(file, "a", 0o600);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    makePrivateDir(dirname(file));
    return openSync(file, "a", 0o600);
  }
}

/**
 * A log in a file that any number of processes may append to without a lock. It is created by the first append. Each
 * change is flushed to the disk before it returns, except an append with `flush: false`.
 */
export function fileLogStorage(file: string, { flush = true } = {}): LogStorage {
  return {
    name: file,
    append(text) {
      const bytes = Buffer.from(text);
      const fd = openForAppend(file);
      try {
        // The rest of a short write could land after another writer's line, so it is never retried.
        if (writeSync(fd, bytes) < bytes.length) {
          throw new WaymarkError("storage", `The disk is full: ${file} could not take the whole entry.`, {
            hint: "Free some space and try again. Earlier entries are intact.",
          });
        }
        if (flush) {
          fsyncSync(fd);
          flushName(file, { isNew: fstatSync(fd).size === bytes.length });
        }
      } finally {
        closeSync(fd);
      }
    },
    read: () => readBytesIfPresent(file) ?? Buffer.alloc(0),
    stamp() {
      try {
        const stats = statSync(file, { throwIfNoEntry: false });
        return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
      } catch (error) {
        if (errorCode(error) === "ENOTDIR") return "";
        throw error;
      }
    },
    blank(ranges) {
      // The list is written first, so that a writer which is killed here still has the erasure replicated.
      if (isReplicated(file)) {
        const bytes = readFileSync(file);
        const keys = ranges.map(([start, end]) => keyOfLine(bytes.toString("utf8", start, end)));
        appendFileSync(erasuresOf(file), `\n${keys.join("\n")}\n`, { flush: true });
      }
      const fd = openSync(file, "r+");
      try {
        const { size } = fstatSync(fd);
        for (const [start, end] of ranges) {
          if (end <= size) writeSync(fd, Buffer.alloc(end - start, " "), 0, end - start, start);
        }
        fsyncSync(fd);
      } finally {
        closeSync(fd);
      }
    },
  };
}

/** A log that lives in memory, for tests. */
export function memoryLogStorage(name = "memory"): LogStorage {
  let chunks: Buffer[] = [];
  let changes = 0;
  const whole = (): Buffer => {
    const bytes = Buffer.concat(chunks);
    chunks = [bytes];
    return bytes;
  };
  return {
    name,
    append(text) {
      chunks.push(Buffer.from(text));
      changes++;
    },
    read: whole,
    stamp: () => String(changes),
    blank(ranges) {
      const bytes = whole();
      for (const [start, end] of ranges) bytes.fill(" ", start, end);
      changes++;
    },
  };
}
