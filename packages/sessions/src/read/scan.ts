import type { TranscriptInfo, TranscriptTurn } from "../turn.ts";
import type { ReaderState } from "./formats/format.ts";
import { FORMATS } from "./formats/index.ts";
import { isoTime, parseLine } from "./json.ts";
import { linesFrom } from "./lines.ts";
import type { Source } from "./source.ts";
import { type Roles, readTurn } from "./turns.ts";

/** How far a transcript has been read. Plain JSON. */
export interface Cursor {
  offset: number;
  /** Lines that have ended. */
  lines: number;
  state: ReaderState;
  /** How many lines could not be read, and the first few. */
  skipped: number;
  skippedLines: number[];
}

/** A turn, with the offsets of the lines that give it again. */
export interface Located {
  turn: TranscriptTurn;
  offset: number;
  context: number;
}

const MAX_PREAMBLE_BYTES = 4 << 20;

export const startCursor = (): Cursor => ({ offset: 0, lines: 0, state: {}, skipped: 0, skippedLines: [] });

export function readHeader(source: Source, file: string): TranscriptInfo | undefined {
  for (const { bytes, start } of linesFrom(source, 0)) {
    const entry = parseLine(bytes);
    if (!entry && start < 1024) continue;
    if (!entry) break;
    const formats = Object.values(FORMATS);
    const [header] = formats.flatMap((format) => format.header(entry, file) ?? []);
    if (header) return { ...header, file };
    if (start > MAX_PREAMBLE_BYTES || !formats.some((format) => format.precedesHeader?.(entry))) break;
  }
  return undefined;
}

/** Reads on from the cursor and moves it. A last line that is half written is left for the next time. */
export function* scan(source: Source, info: TranscriptInfo, cursor: Cursor, roles?: Roles): Generator<Located> {
  for (const { bytes, start, end, ended } of linesFrom(source, cursor.offset)) {
    const blank = bytes !== undefined && bytes.length < 256 && !bytes.toString().trim();
    const entry = blank ? undefined : parseLine(bytes);
    if (!entry && !ended) return;
    const line = cursor.lines + 1;
    cursor.offset = end;
    if (ended) cursor.lines++;
    if (!entry && !blank && cursor.skipped++ < 5) cursor.skippedLines.push(line);
    const found = entry && readTurn(FORMATS[info.host], entry, cursor.state, start, roles);
    if (!found?.text) continue;
    const timestamp = isoTime(entry?.timestamp) ?? info.startedAt;
    const turn: TranscriptTurn = {
      id: found.id || `line-${line}`,
      session: info.id,
      timestamp,
      role: found.role,
      text: found.text,
      typed: found.typed === true && info.driver === "person",
      line,
    };
    if (info.parent && timestamp < info.startedAt) turn.inherited = true;
    yield { turn, offset: start, context: found.context ?? start };
  }
}

/** The turn whose place an earlier scan gave. */
export function turnAt(
  source: Source,
  info: TranscriptInfo,
  at: Omit<Located, "turn">,
  line: number,
): TranscriptTurn | undefined {
  const cursor = { ...startCursor(), offset: at.offset, lines: line - 1 };
  if (at.context !== at.offset) {
    const [earlier] = linesFrom(source, at.context);
    readTurn(FORMATS[info.host], parseLine(earlier?.bytes) ?? {}, cursor.state, at.context);
  }
  const [located] = scan(source, info, cursor);
  return located?.offset === at.offset ? located.turn : undefined;
}
