import type { Line } from "../line.ts";
import { cargo } from "./cargo.ts";
import { gcc } from "./gcc.ts";
import { go } from "./go.ts";
import { jest } from "./jest.ts";
import { maven } from "./maven.ts";
import { nodeTest } from "./node-test.ts";
import { pytest } from "./pytest.ts";
import type { Failure, Findings, Recogniser } from "./recogniser.ts";
import { tsc } from "./tsc.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

const BUILT_IN: readonly Recogniser[] = [vitest, jest, nodeTest, tsc, pytest, unittest, cargo, go, gcc, maven];

/** What all recognisers found, with each failure once. */
export type Recognised = Required<Omit<Findings, "totals">> & Pick<Findings, "totals">;

// turbo, pnpm -r and docker build put a task's name before each line of the tool that they run.
const TASK_PREFIX =
  /^(?:[\w@/.-]+:(?:test|build|lint|check|typecheck)[\w:-]*?:|[\w@/.-]+ (?:test|build|lint|typecheck):|#\d+ \d+\.\d+)(?: |$)|^##\[error\]/;

/** Runs the caller's recognisers and ours. One that throws finds nothing. */
export function recognise(lines: readonly Line[], extra: readonly Recogniser[] = []): Recognised {
  const texts = lines.map((line) => line.text.slice(0, 1000).replace(TASK_PREFIX, ""));
  const all: Recognised = { failures: [], summary: [], passed: [] };
  const names = new Set<string>();
  const headings = new Set<number>();
  const isLine = (index: number): boolean => texts[index] !== undefined;
  // The same message on two lines of a file is two errors; a tool that prints one failure twice has one.
  const keyOf = ({ name, kind, heading }: Failure): string => (kind === "build" ? `${name}\n${texts[heading]}` : name);
  for (const recogniser of [...extra, ...BUILT_IN]) {
    let found: Findings;
    try {
      found = recogniser(texts);
    } catch {
      continue;
    }
    for (const failure of found.failures) {
      if (!isLine(failure.heading) || names.has(keyOf(failure)) || headings.has(failure.heading)) continue;
      names.add(keyOf(failure));
      headings.add(failure.heading);
      all.failures.push({ ...failure, details: failure.details.filter(isLine) });
    }
    all.summary = all.summary.concat(found.summary?.filter(isLine) ?? []);
    all.passed = all.passed.concat(found.passed ?? []);
    all.totals ??= found.totals;
  }
  all.failures.sort((a, b) => a.heading - b.heading);
  return all;
}
