import { within } from "../read/branches.ts";
import { turnAt } from "../read/scan.ts";
import type { Source } from "../read/source.ts";
import { appendTurn, type Corpus, createCorpus } from "../search/corpus.ts";
import type { TranscriptTurn } from "../turn.ts";
import { type Indexed, TYPED } from "./indexer.ts";
import { ROW } from "./segment-file.ts";

/** A set of indexed transcripts as one corpus. A transcript's position is its session number. */
export interface View {
  transcripts: Indexed[];
  corpus: Corpus;
  /** The number of each transcript's first turn. */
  starts: number[];
  /** Turns that an older transcript also has. */
  copies: Set<number>;
}

export function createView(transcripts: Indexed[]): View {
  const view: View = { transcripts, corpus: createCorpus(), starts: [], copies: new Set() };
  const { corpus } = view;
  const related = new Set(transcripts.flatMap(({ info }) => (info.parent ? [info.id, info.parent] : [])));
  const ids = new Set<string>();
  for (const { info } of transcripts) (ids.has(info.id) ? related : ids).add(info.id);
  const seen = new Set<number>();
  for (const [session, { info, segments }] of transcripts.entries()) {
    view.starts.push(corpus.lengths.length);
    const mayRepeat = related.has(info.id);
    for (const { rows, postings } of segments) {
      corpus.segments.push({ base: corpus.lengths.length, postings });
      for (let at = 0; at < rows.length; at += ROW.size) {
        const identity = rows[at + ROW.identity] as number;
        if (mayRepeat && seen.has(identity)) view.copies.add(corpus.lengths.length);
        else if (mayRepeat) seen.add(identity);
        appendTurn(
          corpus,
          session,
          (rows[at + ROW.traits] as number) | 0,
          rows[at + ROW.time] as number,
          (rows[at + ROW.length] as number) | 0,
        );
      }
    }
  }
  return view;
}

/** The line of each of a transcript's turns. */
export function linesOf({ segments }: Indexed): number[] {
  return segments.flatMap(({ rows }) => Array.from(rows.filter((_, at) => at % ROW.size === ROW.line)));
}

/** Reads a transcript's turn by its position there; `undefined` if the file no longer has it. */
export function readTurn(
  source: Source,
  { info, manifest, segments }: Indexed,
  position: number,
): TranscriptTurn | undefined {
  let at = position * ROW.size;
  for (const { rows } of segments) {
    if (at >= rows.length) {
      at -= rows.length;
      continue;
    }
    const field = (name: keyof typeof ROW): number => rows[at + ROW[name]] as number;
    const turn = turnAt(source, info, { offset: field("offset"), context: field("context") }, field("line"));
    const abandoned = within(manifest.abandoned, field("offset"));
    return turn && { ...turn, typed: (field("traits") & TYPED) !== 0, ...(abandoned && { abandoned }) };
  }
  return undefined;
}
