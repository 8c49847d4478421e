import { byteLength, plural } from "@x/core/internal";
import { addByScore, addExamples, addFromEnds, addWholeExamples } from "./choose.ts";
import { TROUBLE } from "./clean.ts";
import type { Excerpt } from "./excerpt.ts";
import {
  describeWarnings,
  groupByKind,
  isDiagnostic,
  type Kind,
  listNames,
  placesOf,
  sharedFolder,
  testNames,
} from "./kinds.ts";
import type { Recognised } from "./recognisers/index.ts";
import type { Failure } from "./recognisers/recogniser.ts";
import { PASSED_LINE, templateOf } from "./template.ts";

/** What goes into the digest of a failure. */
export interface FailureInput {
  excerpt: Excerpt;
  recognised: Recognised;
  scores: Float64Array;
  limit: number;
}

const ROUTINE_REPEATS = 40;
/** With more sorts of line than this outside the recognised blocks, the output is more than one tool's report. */
const REPORT_SHAPES = 40;
/** A kind of this many failures or fewer is shown in full. */
const FEW = 3;
const SECOND_EXAMPLE_LINES = 5;
const ROW_BYTES = 110;
const SHORT_REPORT_BYTES = 720;
const WARNINGS_BYTES = 450;
const OTHER_LINES_BYTES = 700;
const RUNNER_NOISE =
  /\(node:[\w/]+:\d|(?:^|: )npm (?:error|ERR!) (?:A complete log|path|location|workspace|code|command|Lifecycle)/;

/** A script or a CI runner echoes each step as it starts. */
const STEP = /^(?:\$|\++) \S|^\[command\]|^##\[group\]Run /;

/** How much of the room goes to the kinds' first lines, to the names of the rest, and to whole examples. */
const SHARES = {
  /** One tool's report says all that there is to say. */
  report: { examples: 0.7, names: 0.45, whole: 1 },
  /** The same amid a program's own prints, which may tell more. */
  noisy: { examples: 0.5, names: 0.25, whole: 0.65 },
  /** In a job of many steps, what was recognised need not be what made it fail. */
  job: { examples: 0.25, names: 0, whole: 0.25 },
};

export const sizeOf = (rows: readonly string[]): number => rows.reduce((all, row) => all + byteLength(row) + 1, 0);

/** The lines that no recognised block holds and that are neither a passing test nor a frame. */
function otherLines({ lines }: Excerpt, { covered }: Recognised): number[] {
  return lines.flatMap(({ text }, at) => (covered[at] || PASSED_LINE.test(text) || /^\s+at /.test(text) ? [] : [at]));
}

/** Spare room is better left empty than filled with passing tests and timings. */
function ignoreRoutine({ lines }: Excerpt, scores: Float64Array, below: number): void {
  const templates = lines.map(({ text }) => templateOf(text));
  const counts = new Map<string, number>();
  for (const template of templates) counts.set(template, (counts.get(template) ?? 0) + 1);
  for (const [at, template] of templates.entries()) {
    const routine = (counts.get(template) ?? 0) >= ROUTINE_REPEATS && (scores[at] as number) < below;
    if ((routine && !TROUBLE.test(template)) || /\(node:[\w/]+:\d/.test(template)) scores[at] = 0;
  }
}

/** Rows that count and name the failures which the excerpt does not show. */
function describeKinds(kinds: readonly Kind[], { chosen, lines }: Excerpt, maxBytes: number): string[] {
  const all = kinds.flatMap(({ members }) => members);
  const isShown = ({ heading }: Failure): boolean => chosen.has(heading);
  const folder = sharedFolder(all.filter(isDiagnostic));
  const noun = all.every(isDiagnostic) ? "error" : "failure";
  const rows = [`${plural(all.length, noun)} of ${plural(kinds.length, "kind")}${folder && `, in ${folder}`}:`];
  if (all.every(isShown) || maxBytes - sizeOf(rows) < 60) return [];
  const partly = kinds
    .filter(({ members }) => isShown(members[0]) && !members.every(isShown))
    .slice(0, (maxBytes - sizeOf(rows) - 60) / ROW_BYTES);
  const rest = kinds.flatMap((kind) => (partly.includes(kind) ? [] : kind.members.filter((each) => !isShown(each))));
  const namesOf = (some: readonly Failure[], shown: readonly Failure[] = []): string[] =>
    some.every(isDiagnostic) ? placesOf(some, folder, shown) : testNames(some);
  // The short rows are sized first, so that what they leave goes to the long ones.
  const bySize = partly.toSorted((a, b) => a.members.length - b.members.length);
  const worded = new Map<Kind, string>();
  for (const [at, kind] of bySize.entries()) {
    const { members, rule } = kind;
    const line = lines[members[0].title ?? members[0].heading]?.number;
    const start = `- ${members.length}× ${rule ? `${rule}, ` : ""}as on line ${line}; also `;
    const room = (maxBytes - sizeOf([...rows, ...worded.values()])) / (bySize.length - at + Math.sign(rest.length));
    const names = namesOf(
      members.filter((member) => !isShown(member)),
      members.filter(isShown),
    );
    worded.set(kind, start + listNames(names, room - byteLength(start) - 1));
  }
  rows.push(...partly.map((kind) => worded.get(kind) as string));
  const start = `- ${rest.length} not shown: `;
  return rest.length > 0
    ? [...rows, start + listNames(namesOf(rest), maxBytes - sizeOf(rows) - start.length - 1)]
    : rows;
}

/** A compiler's list needs only enough places to start on. Each test's name is worth its room. */
function roomForNames(kinds: readonly Kind[], excerpt: Excerpt): number {
  if (!kinds.every(({ members }) => isDiagnostic(members[0]))) return Number.POSITIVE_INFINITY;
  const forFew = Math.max(ROW_BYTES * FEW + 100, SHORT_REPORT_BYTES - excerpt.used());
  return forFew + Math.max(0, kinds.length - FEW) * 3 * ROW_BYTES;
}

/**
 * Fills the excerpt with a failure's cause: one whole example of each kind of failure, and then the best other lines.
 * Gives the rows to put above and below it.
 */
export function chooseCause({ excerpt, recognised, scores, limit }: FailureInput): {
  above: string[];
  below: string[];
} {
  const { lines } = excerpt;
  const kinds = groupByKind(recognised.failures, lines);
  const others = otherLines(excerpt, recognised);
  const shapes = new Set(others.map((at) => templateOf(lines[at]?.text ?? "")));
  const isReport = shapes.size <= REPORT_SHAPES && kinds.length + recognised.warnings.length > 0;
  const isJob = !isReport && others.filter((at) => STEP.test(lines[at]?.text ?? "")).length >= 3;
  const shares = SHARES[isReport ? "report" : isJob ? "job" : "noisy"];
  const start = excerpt.used();
  const upTo = (part: number, end = limit): number => start + (end - start) * part;

  addFromEnds(excerpt, recognised.summary.slice(isJob ? -2 : -4), upTo(1 / 6));
  // A job stops at what made it fail, so there the latest kinds matter most.
  addExamples(excerpt, isJob ? kinds.toReversed() : kinds, upTo(shares.examples));
  const aboveBytes = Math.min(limit - excerpt.used(), (limit - start) * shares.names, roomForNames(kinds, excerpt));
  const above = describeKinds(kinds, excerpt, aboveBytes);
  const belowBytes = isReport ? Math.min(WARNINGS_BYTES, (limit - excerpt.used() - sizeOf(above)) / 3) : 0;
  const below = describeWarnings(recognised.warnings, lines, belowBytes);
  const left = limit - sizeOf([...above, ...below]);
  addWholeExamples(
    excerpt,
    kinds.map(({ members }) => members[0]),
    upTo(shares.whole, left),
  );

  if (kinds.length > 0 || shapes.size <= REPORT_SHAPES) ignoreRoutine(excerpt, scores, kinds.length > 0 ? 0.3 : 2);
  if (isReport) {
    const only = (isWanted: (text: string) => boolean): Float64Array => {
      const some = new Float64Array(scores.length);
      for (const at of others) if (isWanted(lines[at]?.text ?? "")) some[at] = scores[at] as number;
      return some;
    };
    addByScore(
      excerpt,
      only((text) => TROUBLE.test(text) && !RUNNER_NOISE.test(text)),
      excerpt.used() + (left - excerpt.used()) / 2,
    );
    addWholeExamples(
      excerpt,
      kinds.flatMap(({ members }) => (members.length <= FEW ? members.slice(1) : [])),
      left,
      SECOND_EXAMPLE_LINES,
    );
    addByScore(
      excerpt,
      only((text) => !RUNNER_NOISE.test(text)),
      Math.min(left, excerpt.used() + OTHER_LINES_BYTES),
    );
  } else {
    for (const { heading } of recognised.failures.slice(0, 200))
      scores[heading] = Math.max(scores[heading] as number, 0.1);
    addByScore(excerpt, scores, left, isJob ? 0.98 : undefined);
  }
  // More may have been shown since the rows were sized.
  const final = describeKinds(kinds, excerpt, aboveBytes);
  return { above: sizeOf(final) <= limit - excerpt.used() - sizeOf(below) ? final : above, below };
}
