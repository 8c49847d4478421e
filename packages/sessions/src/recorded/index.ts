// Transcripts as their models were sent them, for a replay and for the bill. Nothing here is masked or shortened, so
// none of it may reach a model or be stored. For Waymark's own packages, and no promise to anyone else.
import { within } from "../read/branches.ts";
import type { ReaderState } from "../read/formats/format.ts";
import { FORMATS } from "../read/formats/index.ts";
import { isoTime, parseLine } from "../read/json.ts";
import { linesFrom, shouldParse } from "../read/lines.ts";
import { withSource } from "../read/source.ts";
import { openTranscript } from "../read/transcript.ts";
import type { TranscriptInfo } from "../turn.ts";
import { createBuilder, type RecordedMessage } from "./builder.ts";

export { withoutPreamble } from "../read/clean.ts";
export type { RecordedUsage, WaymarkMark } from "../read/formats/format.ts";
export { findTranscripts, stampOf } from "../store/discover.ts";
export type { RecordedMessage } from "./builder.ts";
export { type Arrival, createRepeatCheck, type RecordedRequest, readRequests } from "./requests.ts";
export { selectTranscripts } from "./select.ts";

/** A transcript's live branch. */
export interface Recorded {
  info: TranscriptInfo;
  /** One list of messages for each context. */
  contexts: RecordedMessage[][];
  hadWaymark: boolean;
  /** How many lines are not JSON. */
  skipped: number;
}

/** What to tell a person whose figures may lack something. */
export const describeSkipped = (file: string, skipped: number): string[] =>
  skipped > 0 ? [`${file}: lines that are not JSON were skipped (${skipped}).`] : [];

/** Reads a transcript whole. Throws `not-found`, or `invalid` for any other kind of file. */
export function readRecorded(file: string): Recorded {
  const { info } = openTranscript(file);
  const builder = createBuilder();
  const format = FORMATS[info.host];
  const state: ReaderState = {};
  let at = 0;
  let skipped = 0;
  withSource(file, (source) => {
    const abandoned = format.abandoned?.(source) ?? [];
    for (const line of linesFrom(source, 0)) {
      const entry = within(abandoned, line.start) ? {} : parseLine(line.bytes);
      if (!entry && shouldParse(line)) skipped += 1;
      if (!entry) continue;
      at = Math.max(at, Date.parse(isoTime(entry.timestamp) ?? "") / 1000 || 0);
      for (const event of format.read(entry, state)) if (event.only !== "conversation") builder.add(event, at);
    }
  });
  const contexts = builder.contexts.filter((messages) => messages.some(({ role }) => role === "assistant"));
  return { info, contexts, hadWaymark: builder.hadWaymark, skipped };
}
