import { type LogProblem, WaymarkError } from "@x/core";
import { HOSTS } from "@x/core/hosts";
import type { TranscriptInfo, TranscriptTurn } from "../turn.ts";
import { within } from "./branches.ts";
import { FORMATS } from "./formats/index.ts";
import { type Cursor, readHeader, scan, startCursor } from "./scan.ts";
import { openSource, withSource } from "./source.ts";

/** One transcript file. */
export interface Transcript {
  info: TranscriptInfo;
  /** Streams the turns, or only those of `roles`, in file order and in flat memory. Each call reads the file as it is then. */
  turns(roles?: ReadonlyArray<TranscriptTurn["role"]>): Generator<TranscriptTurn>;
  /** The first lines that the latest `turns()` had to skip. */
  problems(): LogProblem[];
}

export function problemsOf(file: string, { skipped, skippedLines }: Cursor): LogProblem[] {
  const more = skipped - skippedLines.length;
  return skippedLines.map((line, index) => ({
    file,
    line,
    reason: `not valid JSON, or over 32 MiB${more > 0 && index === skippedLines.length - 1 ? ` (and ${more} later lines)` : ""}`,
  }));
}

export function notATranscript(file: string): string {
  return `${file} is not a transcript of a known host (${HOSTS.map(({ name }) => name).join(", ")}).`;
}

/** Opens a transcript of Pi, Codex or Claude Code. Throws `not-found`, or `invalid` for any other kind of file. */
export function openTranscript(file: string): Transcript {
  const info = withSource(file, (source) => readHeader(source, file));
  if (!info) {
    throw new WaymarkError("invalid", notATranscript(file), {
      hint: 'Its first line should be a JSON object of type "session" or "session_meta", or one with a "sessionId".',
    });
  }
  let cursor = startCursor();
  return {
    info,
    problems: () => problemsOf(file, cursor),
    *turns(roles) {
      const source = openSource(file);
      try {
        cursor = startCursor();
        const abandoned = FORMATS[info.host].abandoned?.(source) ?? [];
        for (const { turn, offset } of scan(source, info, cursor, roles)) {
          yield within(abandoned, offset) ? { ...turn, abandoned: true } : turn;
        }
      } finally {
        source.close();
      }
    },
  };
}
