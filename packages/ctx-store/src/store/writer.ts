import { closeSync, openSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { errorCode, formatBytes, hashOf } from "@x/core/internal";
import { countNewlines } from "./newlines.ts";
import { recordFile, type Stored, saveRecord, segmentFile } from "./record.ts";

const SEGMENT_BYTES = 4 << 20;
const SHORT_BYTES = 1 << 16;
// Making a file is much of what a short run costs, so its output may wait this long, and then never need a raw one.
const HOLD_MS = 10;

/** Puts a run's output on disk as it arrives. Nothing here throws: a fault is noted, and the command goes on. */
export interface Writer {
  /** `newlines` is how many the chunk holds. */
  write(chunk: Buffer, newlines: number): void;
  /** Shows that the recorder is alive. */
  touch(): void;
  /** Compresses what is left. */
  seal(): void;
  /** Saves the final record, and gives the bytes that the capture takes on disk. */
  close(): number;
  /** Why writing stopped, if it did. */
  fault(): string | undefined;
}

/** A full disk lets a file be made and then refuses its bytes, which must not leave an empty record. */
function createRecord(stored: Stored): void {
  const file = recordFile(stored.dir, stored.capture.id);
  const fd = openSync(file, "wx", 0o600);
  try {
    writeFileSync(fd, JSON.stringify({ ...stored, dir: undefined }));
  } catch (error) {
    rmSync(file, { force: true });
    throw error;
  } finally {
    closeSync(fd);
  }
}

/**
 * Output is appended to a raw file, so that it outlives a killed wrapper and can be watched, and each full segment is
 * compressed. Past `maxBytes`, segments are dropped from the middle.
 */
export function openWriter(stored: Stored, maxBytes: number): Writer {
  const { dir, capture, segments } = stored;
  const segmentBytes = Math.max(64, Math.min(SEGMENT_BYTES, Math.floor(maxBytes / 8)));
  const sizes = new Map<number, number>();
  let open = { index: 0, offset: 0, line: 1 };
  // It serves every segment, since fresh memory costs more than the copying.
  let buffer = Buffer.alloc(0);
  let [size, flushed, line] = [0, 0, 1];
  let fd: number | undefined;
  let holding: NodeJS.Timeout | undefined;
  let fault: string | undefined;
  /** Files that go once no saved record needs them. */
  const spent: string[] = [];

  function attempt(work: () => void): void {
    try {
      if (!fault) work();
    } catch (error) {
      noteFault(error);
    }
  }

  function noteFault(error: unknown): void {
    fault ??= errorCode(error) === "ENOSPC" ? "the disk is full" : (error as Error).message;
    capture.partial = `${fault}, so the end of the output was not kept`;
  }

  /** Appends to the raw file what it lacks. */
  function flush(): void {
    clearTimeout(holding);
    fd ??= openSync(segmentFile(dir, capture.id, open.index, "raw"), "wx", 0o600);
    writeFileSync(fd, buffer.subarray(flushed, size));
    flushed = size;
  }

  function closeRaw(): void {
    clearTimeout(holding);
    if (fd !== undefined) closeSync(fd);
    fd = undefined;
  }

  function save(): void {
    saveRecord(stored);
    for (const file of spent.splice(0)) rmSync(file, { force: true });
  }

  /** Ends the open segment, and starts the next. */
  function compress(): void {
    const bytes = buffer.subarray(0, size);
    const { gzipSync } = process.getBuiltinModule("node:zlib");
    const packed = gzipSync(bytes, { level: size > 1 << 20 ? 1 : 6, chunkSize: Math.max(1024, size >> 2) });
    writeFileSync(segmentFile(dir, capture.id, open.index, "gz"), packed, { mode: 0o600, flag: "wx" });
    segments.push({ ...open, bytes: size, sha256: hashOf(bytes) });
    sizes.set(open.index, packed.length);
    if (fd !== undefined) spent.push(segmentFile(dir, capture.id, open.index, "raw"));
    closeRaw();
    open = { index: open.index + 1, offset: open.offset + size, line };
    [size, flushed] = [0, 0];
    const headCount = Math.floor(maxBytes / 2 / segmentBytes);
    while (segments.reduce((all, each) => all + each.bytes, 0) > maxBytes) {
      const [dropped] = segments.splice(headCount, 1);
      if (!dropped) break;
      sizes.delete(dropped.index);
      spent.push(segmentFile(dir, capture.id, dropped.index, "gz"));
      capture.partial = `past the ${formatBytes(maxBytes)} cap, only the head and the end are kept`;
    }
    stored.open = open;
  }

  function append(piece: Buffer): void {
    if (size + piece.length > buffer.length) {
      const grown = Buffer.allocUnsafe(size + piece.length > SHORT_BYTES ? segmentBytes : 2 * (size + piece.length));
      buffer.copy(grown, 0, 0, size);
      buffer = grown;
    }
    size += piece.copy(buffer, size);
    if (fd !== undefined || open.index > 0 || size > SHORT_BYTES) flush();
    else holding ??= setTimeout(attempt, HOLD_MS, flush);
    if (size < segmentBytes) return;
    compress();
    save();
  }

  stored.open = open;
  createRecord(stored);

  return {
    write(chunk, newlines) {
      for (let at = 0; at < chunk.length && !fault; ) {
        const piece = chunk.subarray(at, at + segmentBytes - size);
        at += piece.length;
        line += piece.length === chunk.length ? newlines : countNewlines(piece);
        attempt(() => append(piece));
      }
    },
    touch() {
      try {
        utimesSync(recordFile(dir, capture.id), new Date(), new Date());
      } catch {
        // The capture was forgotten while it ran.
      }
    },
    seal() {
      attempt(() => {
        if (size > 0) compress();
        stored.open = undefined;
      });
      closeRaw();
    },
    close() {
      stored.owner = undefined;
      try {
        save();
      } catch (error) {
        noteFault(error);
      }
      return [...sizes.values()].reduce((all, bytes) => all + bytes, size + JSON.stringify(stored).length);
    },
    fault: () => fault,
  };
}
