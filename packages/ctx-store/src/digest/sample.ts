import { describeError, withPatternDeadline } from "@x/core";
import { type Block, createBlockSplitter } from "./blocks.ts";
import { addLines, cleanText, maskKeyBlocks, TROUBLE } from "./clean.ts";
import type { Line } from "./line.ts";
import { templateOf } from "./template.ts";

/** The part of an output that a digest chooses from: its start, its end, and the trouble in between. */
export interface Sample {
  lines: Line[];
  /** Whether `lines` is the whole output. */
  complete: boolean;
  /** The numbers of the lines that the caller's pattern matched, and how many there were in all. */
  interest: { numbers: Set<number>; total: number; problem?: string };
}

export interface Sampler {
  /** Giving the chunk's number of `newlines` saves counting them. */
  push(chunk: Buffer, newlines?: number): void;
  /** Tells of a gap: what is pushed next lies on line `nextLine`. */
  skipTo(nextLine: number): void;
  finish(): Sample;
}

const TAIL_BYTES = 2 << 20;
const TAIL_LINES = 16_000;
const MAX_EXCERPT_LINES = 12_000;
const MAX_INTEREST = 400;
// "0 errors" on every line must not use up the effort meant for real ones.
const ALARM = new RegExp(
  `(?<!\\b(?:0|no|without) (?:e|E)?)(?:${TROUBLE.source})(?!s?[=:] ?(?:0|null|nil|false|none)\\b)`,
  "g",
);

/** The stretch from `before` lines above the line at `at` to `after` lines below it. */
function around(text: string, at: number, before: number, after: number): [number, number] {
  let start = at;
  for (let count = 0; count <= before && start >= 0; count++) start = start ? text.lastIndexOf("\n", start - 1) : -1;
  let end = at - 1;
  for (let count = 0; count <= after && end < text.length; count++) {
    const newline = text.indexOf("\n", end + 1);
    end = newline < 0 ? text.length : newline;
  }
  return [start + 1, end];
}

/** Where the nearest line with no indent starts, if the line at `start` is indented and that one is not far above. */
function headingAbove(text: string, start: number): number {
  let at = start;
  for (let count = 0; count < 200 && at > 1 && /\s/.test(text.charAt(at)); count++)
    at = text.lastIndexOf("\n", at - 2) + 1;
  return /\s/.test(text.charAt(at)) ? start : at;
}

/** Keeps a bounded sample of a stream, so that memory stays flat however much is printed. */
export function createSampler(pattern?: RegExp): Sampler {
  const early: Line[] = [];
  const tail: Block[] = [];
  const held = { bytes: 0, lines: 0 };
  const wanted: Line[] = [];
  const interest: Sample["interest"] = { numbers: new Set(), total: 0 };
  const excerpted = new Map<string, number>();
  let complete = true;
  let first: Block | undefined;

  const textOf = (block: Block): string => maskKeyBlocks(block.bytes.toString());

  function findInterest(block: Block): void {
    if (!pattern || interest.problem) return;
    const raws = textOf(block).split("\n");
    const match = (): void => {
      for (const [index, raw] of raws.entries()) {
        if (!raw || !pattern.test(cleanText(raw, pattern))) continue;
        // The first and the latest matches are the ones kept.
        if (++interest.total > MAX_INTEREST) wanted.splice(MAX_INTEREST / 2, 1);
        addLines(wanted, raw, block.firstLine + index, /./);
      }
    };
    try {
      withPatternDeadline(match);
    } catch (error) {
      interest.problem = describeError(error).replace("\n", " ");
    }
  }

  function excerpt(block: Block): void {
    complete = false;
    if (early.length > MAX_EXCERPT_LINES) return;
    const text = textOf(block);
    // The plain pattern skips through quiet text several times faster than one that looks behind.
    const quiet = text.search(TROUBLE);
    if (quiet < 0) return;
    const alarm = new RegExp(ALARM);
    alarm.lastIndex = quiet;
    let done = 0;
    let line = block.firstLine;
    for (let match = alarm.exec(text); match; match = alarm.exec(text)) {
      const [lineStart, lineEnd] = around(text, match.index, 0, 0);
      alarm.lastIndex = lineEnd;
      const template = templateOf(text.slice(lineStart, lineEnd));
      const count = excerpted.get(template) ?? 0;
      if (count >= 20) continue;
      if (early.length > MAX_EXCERPT_LINES) return;
      excerpted.set(Buffer.from(template).toString(), count + 1);
      const [near, end] = around(text, match.index, 4, 24);
      const from = Math.min(near, headingAbove(text, lineStart));
      if (end <= done) continue;
      const start = Math.max(from, done);
      for (let at = text.indexOf("\n", done); at >= 0 && at < start; at = text.indexOf("\n", at + 1)) line++;
      // A copy, because a slice would keep the whole block alive.
      const stretch = Buffer.from(text.slice(start, end)).toString();
      addLines(early, stretch, line);
      line += stretch.split("\n").length;
      done = end + 1;
    }
  }

  const splitter = createBlockSplitter((block) => {
    findInterest(block);
    if (!first) {
      first = block;
      return;
    }
    tail.push(block);
    held.bytes += block.bytes.length;
    held.lines += block.lines;
    while (tail.length > 2 && (held.bytes > TAIL_BYTES || held.lines > TAIL_LINES)) {
      const oldest = tail.shift() as Block;
      held.bytes -= oldest.bytes.length;
      held.lines -= oldest.lines;
      excerpt(oldest);
    }
  });

  return {
    push: splitter.push,
    skipTo(nextLine) {
      complete = false;
      splitter.flush(nextLine);
    },
    finish() {
      splitter.flush();
      const lines: Line[] = [];
      if (first) addLines(lines, textOf(first), first.firstLine);
      for (const line of early) lines.push(line);
      for (const block of tail) addLines(lines, textOf(block), block.firstLine);
      for (const { number } of wanted) interest.numbers.add(number);
      return { lines: mergeLines(lines, wanted), complete, interest };
    },
  };
}

/** `lines` with those of `extra` that it lacks, in order. */
export function mergeLines(lines: Line[], extra: readonly Line[]): Line[] {
  if (extra.length === 0) return lines;
  const byNumber = new Map(lines.map((line) => [line.number, line]));
  const repeats = lines.filter(({ times }) => times > 1);
  const isRepeat = (number: number): boolean =>
    repeats.some((line) => number >= line.number && number < line.number + line.times);
  for (const line of extra) {
    // It may hold text that was written over, which the other copy lacks.
    const isFuller = line.text.length > (byNumber.get(line.number)?.text.length ?? -1);
    if (isFuller && !isRepeat(line.number)) byNumber.set(line.number, line);
  }
  return [...byNumber.values()].sort((a, b) => a.number - b.number);
}

/** The sample of an output that is already in memory. */
export function sampleOf(output: Buffer, pattern?: RegExp): Sample {
  const sampler = createSampler(pattern);
  sampler.push(output);
  return sampler.finish();
}
