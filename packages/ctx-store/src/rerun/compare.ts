import { hashOf } from "@x/core/internal";
import type { Analysis } from "../digest/analyse.ts";
import type { Line } from "../digest/line.ts";
import { type Recognised, recognise } from "../digest/recognisers/index.ts";
import type { Recogniser } from "../digest/recognisers/recogniser.ts";
import { mergeLines } from "../digest/sample.ts";
import { differences } from "../retrieve/diff.ts";
import { sampleStored } from "../retrieve/lines.ts";
import type { Stored } from "../store/record.ts";
import { type Change, changeBetween } from "./change.ts";
import type { LastRun } from "./last-run.ts";
import { steadyText } from "./noise.ts";

const MAX_COMPARED_BYTES = 32 << 20;
const MAX_CHANGED_LINES = 400;

/** A run beside the last one that its reader saw. */
export interface Rerun {
  change: Change;
  /** The same status and the same lines in the same order, but for noise. */
  identical: boolean;
  /** The sample with every changed line in it, and the failures in that. */
  lines: Line[];
  recognised: Recognised;
  /** Indices of the lines that the earlier run lacked. Absent if so much changed that a full digest serves better. */
  changed?: number[];
  /** How many of the earlier run's lines are gone. */
  removed: number;
  /** How many of the changed lines only stand in another order. */
  moved: number;
  firstRemoved: string[];
}

export const hashOfLine = (text: string): string => hashOf(steadyText(text), 8);

/** Compares two runs; `undefined` if the earlier one did not fail or can no longer be read. */
export function compareRuns(
  seen: LastRun,
  stored: Stored,
  analysis: Analysis,
  recognisers?: readonly Recogniser[],
): Rerun | undefined {
  const [was, is] = [seen.stored.capture, stored.capture];
  if (was.verdict === "pass") return undefined;
  try {
    const { sample } = analysis;
    const earlier = sampleStored(seen.stored);
    const before = { lines: earlier.lines, recognised: recognise(earlier.lines, recognisers, earlier.complete) };
    const comparable = Math.max(was.bytes, is.bytes) <= MAX_COMPARED_BYTES && !was.partial && !is.partial;
    const found = comparable ? differences(seen.stored, stored, { limit: MAX_CHANGED_LINES }) : undefined;
    const few = found && found.added.total <= Math.min(MAX_CHANGED_LINES, Math.max(20, sample.lines.length / 2));
    const added = few
      ? found.added.lines.map(({ number, text }) => ({ number, text: text.slice(0, 4000), red: false, times: 1 }))
      : [];
    const lines = mergeLines(sample.lines, added);
    const recognised =
      lines.length === sample.lines.length ? analysis.recognised : recognise(lines, recognisers, sample.complete);
    const numbers = new Set(added.map(({ number }) => number));
    const sameEnd = was.state === is.state && was.exitCode === is.exitCode;
    return {
      change: changeBetween(was.id, before, { lines, recognised }, is.verdict === "pass"),
      identical: sameEnd && found?.added.total === 0 && found.removed.total === 0,
      lines,
      recognised,
      changed: few ? lines.flatMap(({ number }, index) => (numbers.has(number) ? [index] : [])) : undefined,
      removed: (found?.removed.total ?? 0) - (found?.moved ?? 0),
      moved: found?.moved ?? 0,
      firstRemoved: found?.removed.lines.slice(0, 3).map(({ text }) => text) ?? [],
    };
  } catch {
    return undefined;
  }
}
