import { readlinkSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { errorCode, WaymarkError, writeAtomically } from "@x/core/internal";
import type { Capture } from "../capture.ts";
import { hintedError } from "../hints.ts";
import { readOwnFile } from "./folders.ts";

/** One gzip file of a capture. Its place in the whole output shows whether anything was dropped before it. */
export interface Segment {
  index: number;
  offset: number;
  bytes: number;
  /** The line that its first byte lies on. */
  line: number;
  sha256: string;
}

/** A capture as `<id>.json` holds it. */
export interface CaptureRecord {
  v: 1;
  capture: Capture;
  /** Equal for runs of the same command in the same folder. */
  key: string;
  /** Whether the caller asked to read this output. */
  reading?: boolean;
  /** The names of the files that it read, which decide how it is masked. */
  files?: string[];
  /** Where those files were, and the tests whose lines it quotes. */
  paths?: string[];
  /** Values in it that were secrets in those files, which may since have changed. */
  secrets?: string[];
  /** It is the result of a tool other than a shell. */
  isData?: boolean;
  /** Whether the caller chose this part of a program's output with a filter. */
  filtered?: boolean;
  /** Whether the caller asked to read a part of this output. */
  partlyReading?: boolean;
  /** The digest that its reader was given in place of the output. */
  given?: string;
  /** The host's own copy of the output. */
  hostFile?: string;
  segments: Segment[];
  /** Output that is not yet compressed goes on in `<id>.<index>.raw`. */
  open?: Pick<Segment, "index" | "offset" | "line">;
  /** The recording process. It tells a death from a stall, which silence alone cannot. */
  owner?: { pid: number; space: string };
  /** Fingerprints of the cause, if it failed. */
  causes?: Array<{ fingerprint: string; text: string }>;
}

/** A record and the folder that it is in. */
export interface Stored extends CaptureRecord {
  dir: string;
}

export const ID_LENGTH = 10;
/** A recorder touches its record more often than this. */
export const SILENCE_MS = 15_000;

/** A process id is used again in the end, so after this long a silent recorder is taken for dead whatever it says. */
const STALL_MS = 6 * 3_600_000;

export const recordFile = (dir: string, id: string): string => join(dir, `${id}.json`);
export const cancelFile = (dir: string, id: string): string => join(dir, `${id}.cancel`);
export const segmentFile = (dir: string, id: string, index: number, kind: "gz" | "raw"): string =>
  join(dir, `${id}.${index}.${kind}`);

/** Names the set of processes among which our own id means something. */
export function processSpace(): string {
  try {
    return `${hostname()} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return hostname();
  }
}

export function saveRecord({ dir, ...record }: Stored): void {
  writeAtomically(recordFile(dir, record.capture.id), JSON.stringify(record));
}

export function corrupt(id: string, cause: string): WaymarkError {
  const message = `Capture ${id} is corrupt: ${cause}. Other captures are not affected. Run the command again.`;
  return hintedError("corrupt", message, { kind: "output.forget", id });
}

/** Whether the recording process is there; `undefined` if it cannot be seen from here, as from another sandbox. */
function isOwnerAlive({ owner }: Stored): boolean | undefined {
  if (!owner || owner.space !== processSpace() || !(owner.pid > 0)) return undefined;
  try {
    return process.kill(owner.pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

const silenceOf = ({ dir, capture }: Stored): number =>
  Date.now() - (statSync(recordFile(dir, capture.id), { throwIfNoEntry: false })?.mtimeMs ?? 0);

function isAbandoned(stored: Stored): boolean {
  const isAlive = isOwnerAlive(stored);
  return isAlive === false || silenceOf(stored) > (isAlive ? STALL_MS : SILENCE_MS);
}

/** Whether a recorder may yet write to a capture. One that is silent may only be stopped, or short of processor time. */
export function mayBeLive(dir: string, id: string): boolean {
  const stored = readRecord(dir, id);
  return stored?.capture.state === "running" && isOwnerAlive(stored) !== false && silenceOf(stored) < STALL_MS;
}

function isSound(record: CaptureRecord, id: string): boolean {
  const { capture, segments, open } = record;
  const placed = (part: Partial<Segment>): boolean =>
    [part?.index, part?.offset, part?.line].every(Number.isSafeInteger);
  const texts = [capture?.command, capture?.cwd, capture?.root, capture?.startedAt, capture?.state, capture?.verdict];
  return (
    capture?.id === id &&
    texts.every((text) => typeof text === "string") &&
    Array.isArray(segments) &&
    segments.every((segment) => placed(segment) && Number.isSafeInteger(segment.bytes)) &&
    (!open || placed(open))
  );
}

function readRecord(dir: string, id: string): Stored | undefined {
  const bytes = readOwnFile(recordFile(dir, id));
  if (!bytes) return undefined;
  let record: CaptureRecord;
  try {
    record = JSON.parse(bytes.toString());
  } catch {
    throw corrupt(id, "its record is not valid JSON");
  }
  if (record?.v > 1) {
    throw new WaymarkError("newer-format", `Capture ${id} has capture format ${record.v}, and this release reads 1.`, {
      hint: "Upgrade Waymark.",
    });
  }
  if (!record || !isSound(record, id)) throw corrupt(id, "its record lacks fields");
  return { ...record, dir };
}

/** Reads a record. A run whose recorder has died reads as interrupted. */
export function loadRecord(dir: string, id: string): Stored | undefined {
  const first = readRecord(dir, id);
  if (first?.capture.state !== "running" || !isAbandoned(first)) return first;
  // The recorder may have finished, and gone, since we read.
  const stored = readRecord(dir, id);
  if (stored?.capture.state === "running") Object.assign(stored.capture, { state: "interrupted", verdict: "unknown" });
  return stored;
}
