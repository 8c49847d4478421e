import { findHeadings } from "../headings.ts";
import type { Line } from "../line.ts";
import { biome } from "./biome.ts";
import { bun } from "./bun.ts";
import { withoutCaptured } from "./captured.ts";
import { cargo } from "./cargo.ts";
import { dotnet } from "./dotnet.ts";
import { eslint } from "./eslint.ts";
import { gcc } from "./gcc.ts";
import { go } from "./go.ts";
import { gradle } from "./gradle.ts";
import { jest } from "./jest.ts";
import { maven } from "./maven.ts";
import { mocha } from "./mocha.ts";
import { nodeTest } from "./node-test.ts";
import { playwright } from "./playwright.ts";
import { pytest } from "./pytest.ts";
import type { Failure, Findings, Recogniser } from "./recogniser.ts";
import { rspec } from "./rspec.ts";
import { ruff } from "./ruff.ts";
import { type Stream, splitStreams } from "./streams.ts";
import { tsc } from "./tsc.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

const BUILT_IN: readonly Recogniser[] = [
  ...[vitest, jest, nodeTest, playwright, mocha, bun, tsc, eslint, biome],
  ...[pytest, unittest, ruff, rspec, cargo, go, dotnet, gcc, maven, gradle],
];

/** What all recognisers found, with each failure once. */
export interface Recognised extends Required<Pick<Findings, "failures" | "warnings" | "summary" | "passed">> {
  totals?: Findings["totals"];
  /** For each line, 1 if it lies in a recognised block. */
  covered: Uint8Array;
  /** For each line, the index of the line that gives it its meaning, or -1. */
  headings: Int32Array;
}

function tryRecogniser(recogniser: Recogniser, texts: readonly string[]): Findings {
  try {
    return recogniser(texts);
  } catch {
    return { failures: [] };
  }
}

/** Adds what is found in one task's lines, whose positions are turned into those of the whole output. */
function readStream(all: Recognised, { texts, indices, label }: Stream, recognisers: readonly Recogniser[]): void {
  const isLine = (at: number | undefined): at is number => at !== undefined && indices[at] !== undefined;
  const inWhole = (at: number): number => indices[at] as number;
  const seen = new Set<string | number>();
  const claimed = new Set<number>();

  function take(failure: Failure): Failure[] {
    const { name, kind, heading, title, under } = failure;
    if (!isLine(heading)) return [];
    const details = failure.details.filter(isLine);
    for (const at of [heading, ...details]) all.covered[inWhole(at)] = 1;
    // The same message on two lines of a file is two errors; a tool that prints one failure twice has one.
    const key = kind === "build" ? `${name}\n${failure.place}\n${texts[heading]?.trim()}` : name;
    if (seen.has(key) || seen.has(heading)) return [];
    seen.add(key).add(heading);
    const top = isLine(title) ? title : heading;
    // Tests that fail alike may share one block, which then stands under the first of them.
    for (const at of details.filter((each) => each !== top && !claimed.has(each))) {
      claimed.add(at);
      all.headings[inWhole(at)] = inWhole(top);
    }
    for (const at of [heading, top]) all.headings[inWhole(at)] = isLine(under) && under !== at ? inWhole(under) : -1;
    if (isLine(under)) all.covered[inWhole(under)] = 1;
    const moved = {
      heading: inWhole(heading),
      details: details.map(inWhole),
      title: isLine(title) ? inWhole(title) : undefined,
    };
    return [{ ...failure, ...moved, name: kind === "build" && failure.place ? name : label + name }];
  }

  const totals = { ...all.totals };
  // What a test printed explains that test's failure, and reports none of its own.
  const reported = withoutCaptured(texts);
  for (const recogniser of recognisers) {
    const found = tryRecogniser(recogniser, recogniser === pytest ? texts : reported);
    all.failures = all.failures.concat(found.failures.flatMap(take));
    all.warnings = all.warnings.concat(found.warnings?.flatMap(take) ?? []);
    all.summary = all.summary.concat(found.summary?.filter(isLine).map(inWhole) ?? []);
    all.passed = all.passed.concat(found.passed?.map((name) => label + name) ?? []);
    for (const at of [...(found.covered ?? []), ...(found.summary ?? [])].filter(isLine)) all.covered[inWhole(at)] = 1;
    if (found.totals && !seen.has("totals")) {
      seen.add("totals");
      all.totals = { ran: (totals.ran ?? 0) + found.totals.ran, skipped: (totals.skipped ?? 0) + found.totals.skipped };
    }
  }
}

/** Runs the caller's recognisers and ours. One that throws finds nothing. `complete` says that no line is missing. */
export function recognise(lines: readonly Line[], extra: readonly Recogniser[] = [], complete = true): Recognised {
  const all: Recognised = {
    ...{ failures: [], warnings: [], summary: [], passed: [] },
    covered: new Uint8Array(lines.length).fill(1),
    headings: new Int32Array(lines.length).fill(-1),
  };
  for (const stream of splitStreams(lines.map((line) => line.text.slice(0, 1000)))) {
    const { texts, indices } = stream;
    const numberAt = (at: number): number => lines[indices[at] ?? -1]?.number ?? 0;
    const headings = findHeadings(texts, (at) => !complete && numberAt(at) - numberAt(at - 1) > 10);
    for (const [at, index] of indices.entries()) {
      all.covered[index] = 0;
      all.headings[index] = indices[headings[at] as number] ?? -1;
    }
    readStream(all, stream, [...extra, ...BUILT_IN]);
  }
  all.failures.sort((a, b) => a.heading - b.heading);
  for (const index of all.summary) all.headings[index] = -1;
  all.summary = [...new Set(all.summary)].sort((a, b) => a - b);
  return all;
}
