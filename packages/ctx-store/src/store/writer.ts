import { closeSync, openSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { errorCode, formatBytes, hashOf } from "@x/core";
import { countNewlines } from "./newlines.ts";
import { recordFile, type Stored, saveRecord, segmentFile } from "./record.ts";

const SEGMENT_BYTES = 4 << 20;
// Making a file is much of what a short run costs, so its output may wait this long, and then never need a raw one.
const HOLD_MS = 10;

/** Puts a run's output on disk as it arrives. Nothing here throws: a fault is noted, and the command goes on. */
export interface Writer {
  write(chunk: Buffer): void;
  /** Shows that the recorder is alive. */
  touch(): void;
  /** Compresses what is left. */
  seal(): void;
  /** Saves the final record, and gives the bytes that the capture takes on disk. */
  close(): number;
  /** Why writing stopped, if it did. */
  fault(): string | undefined;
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
  let chunks: Buffer[] = [];
  let size = 0;
  let fd: number | undefined;
  let flushed = 0;
  let holding: NodeJS.Timeout | undefined;
  let fault: string | undefined;

  function attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      fault ??= errorCode(error) === "ENOSPC" ? "the disk is full" : (error as Error).message;
      capture.partial = `${fault}, so the end of the output was not kept`;
    }
  }

  /** Appends to the raw file what it lacks. */
  function flush(): void {
    clearTimeout(holding);
    fd ??= openSync(segmentFile(dir, capture.id, open.index, "raw"), "wx", 0o600);
    for (const piece of chunks.slice(flushed)) writeFileSync(fd, piece);
    flushed = chunks.length;
  }

  function closeRaw(): void {
    clearTimeout(holding);
    if (fd !== undefined) closeSync(fd);
    fd = undefined;
  }

  function compress(last: boolean): void {
    const bytes = Buffer.concat(chunks);
    const { gzipSync } = process.getBuiltinModule("node:zlib");
    const packed = gzipSync(bytes, {
      level: bytes.length > 1 << 20 ? 1 : 6,
      chunkSize: Math.max(1024, bytes.length >> 2),
    });
    writeFileSync(segmentFile(dir, capture.id, open.index, "gz"), packed, { mode: 0o600, flag: "wx" });
    segments.push({ ...open, bytes: size, sha256: hashOf(bytes) });
    sizes.set(open.index, packed.length);
    const spent = fd === undefined ? [] : [segmentFile(dir, capture.id, open.index, "raw")];
    closeRaw();
    open = { index: open.index + 1, offset: open.offset + size, line: open.line + countNewlines(bytes) };
    chunks = [];
    flushed = 0;
    size = 0;
    const headCount = Math.floor(maxBytes / 2 / segmentBytes);
    while (segments.reduce((all, segment) => all + segment.bytes, 0) > maxBytes) {
      const [dropped] = segments.splice(headCount, 1);
      if (!dropped) break;
      sizes.delete(dropped.index);
      spent.push(segmentFile(dir, capture.id, dropped.index, "gz"));
      capture.partial = `past the ${formatBytes(maxBytes)} cap, only the head and the end are kept`;
    }
    stored.open = last ? undefined : open;
    // Files go only once no saved record needs them.
    if (last) leftovers = spent;
    else {
      saveRecord(stored);
      for (const file of spent) rmSync(file, { force: true });
    }
  }

  let leftovers: string[] = [];
  stored.open = open;
  writeFileSync(recordFile(dir, capture.id), JSON.stringify({ ...stored, dir: undefined }), {
    mode: 0o600,
    flag: "wx",
  });

  return {
    write(chunk) {
      for (let at = 0; at < chunk.length && !fault; ) {
        const piece = chunk.subarray(at, at + segmentBytes - size);
        at += piece.length;
        attempt(() => {
          chunks.push(piece);
          size += piece.length;
          if (fd !== undefined || open.index > 0 || size > 1 << 16) flush();
          else holding ??= setTimeout(() => fault || attempt(flush), HOLD_MS);
          if (size >= segmentBytes) compress(false);
        });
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
      if (size > 0 && !fault) attempt(() => compress(true));
      else if (!fault) stored.open = undefined;
      closeRaw();
    },
    close() {
      stored.owner = undefined;
      attempt(() => {
        saveRecord(stored);
        for (const file of leftovers) rmSync(file, { force: true });
      });
      return [...sizes.values()].reduce((all, bytes) => all + bytes, size + JSON.stringify(stored).length);
    },
    fault: () => fault,
  };
}
