// Transcripts as their models were sent them, for a replay and for the bill. Nothing here is masked or shortened, so
// none of it may reach a model or be stored. For Waymark's own packages, and no promise to anyone else.
import { abandonedRanges, within } from "../read/branches.ts";
import { parseLine } from "../read/json.ts";
import { linesFrom } from "../read/lines.ts";
import { withSource } from "../read/source.ts";
import { openTranscript } from "../read/transcript.ts";
import type { Host, TranscriptInfo } from "../turn.ts";
import { createBuilder, type LineReader, type RecordedMessage } from "./builder.ts";
import { readClaudeLine } from "./claude.ts";
import { readCodexLine } from "./codex.ts";
import { readCustomLine } from "./custom.ts";
import { readPiLine } from "./pi.ts";

export { findTranscripts } from "../store/discover.ts";
export type { RecordedMessage, RecordedUsage } from "./builder.ts";

const READERS: Record<Host, LineReader> = {
  pi: readPiLine,
  codex: readCodexLine,
  claude: readClaudeLine,
  custom: readCustomLine,
};

/** A transcript's live branch, as one list of messages for each context. `skipped` counts lines that are not JSON. */
export function readRecorded(file: string): { info: TranscriptInfo; contexts: RecordedMessage[][]; skipped: number } {
  const { info } = openTranscript(file);
  const builder = createBuilder();
  let skipped = 0;
  withSource(file, (source) => {
    const abandoned = info.host === "pi" ? abandonedRanges(source) : [];
    for (const { bytes, start, ended } of linesFrom(source, 0)) {
      const entry = within(abandoned, start) ? {} : parseLine(bytes);
      if (!entry && ended && bytes?.toString().trim() !== "") skipped += 1;
      builder.setTime(entry ?? {});
      if (entry) READERS[info.host](entry, builder);
    }
  });
  const contexts = builder.contexts.filter((messages) => messages.some(({ role }) => role === "assistant"));
  return { info, contexts, skipped };
}
