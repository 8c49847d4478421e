/** One failing test, or one error of a compiler. Positions are indices into the lines that the recogniser was given. */
export interface Failure {
  /** The same from run to run, so it holds no timing or line number. */
  name: string;
  /** `build` is a compile or load error, which can hide tests. */
  kind: "test" | "build";
  /** The test that it is one case of, if only the whole test is said to pass. */
  caseOf?: string;
  /** The line that names it. */
  heading: number;
  /** The lines that explain it, the most telling first. */
  details: number[];
  /** For a compiler's or linter's finding, its `file:line`. Its name is then `file: message`. */
  place?: string;
  /** The line at the top of its details, if that is not its heading. */
  title?: number;
  /** A line that its heading makes no sense without, such as the name of its file. */
  under?: number;
}

/** What a recogniser found in an output. */
export interface Findings {
  failures: Failure[];
  /** Findings that do not fail the run by themselves. */
  warnings?: Failure[];
  /** Further lines that are accounted for, and say nothing that the failures do not. */
  covered?: number[];
  /** The tool's own totals and verdict. */
  summary?: number[];
  /** Tests that the output says have passed, named as their failures would be. */
  passed?: string[];
  /** How many tests ran and how many were skipped, if the tool says. */
  totals?: { ran: number; skipped: number };
}

/** Reads one tool's failure blocks. It is given every output, as clean lines with the blank ones left out. */
export type Recogniser = (lines: readonly string[]) => Findings;

const FOREIGN_FRAME =
  /node_modules|node:internal|\(node:|^\s*at (?:async |new )?(?:node:|Promise|Array)|site-packages|\/lib\/python\d|\/rustc\/|^\s*\d+: (?:core|std|__rustc|<)|\/src\/(?:testing|runtime)\/|^(?:testing\.|panic\(|created by |goroutine )|^\s*at (?:org\.junit|org\.apache\.maven|java\.base|java\.|jdk\.|sun\.)|RUST_BACKTRACE|^stack backtrace/;
const DECORATION = /^[\s|_=⎯─-]*(?:\[\d+\/\d+\]⎯*)?$/;
const MESSAGE =
  /^\s*E {2,}|(?:Error|Exception)\b|^\s*(?:[Ee]xpected|[Rr]eceived|[Aa]ctual|left|right|error|panic)\b|^\s*[-+] /;
const PLACE = /\w\.\w{1,6}:\d+|^\s*>/;

/** The lines of `[from, to)` worth showing: messages, then the first places in the user's code, then the rest. */
export function rankDetails(lines: readonly string[], from: number, to: number, skip?: RegExp): number[] {
  const ranked: Array<[rank: number, index: number]> = [];
  let messages = 0;
  let places = 0;
  for (let index = from; index < Math.min(to, from + 400); index++) {
    const text = lines[index] as string;
    if (FOREIGN_FRAME.test(text) || DECORATION.test(text) || skip?.test(text)) continue;
    const source = /^\s*\d* ?\|/.test(text);
    if (!source && MESSAGE.test(text)) ranked.push([messages++ < 1 ? 0 : messages < 13 ? 2 : 4, index]);
    else if (!source && PLACE.test(text)) ranked.push([places++ < 2 ? 3 : 4, index]);
    else ranked.push([ranked.length === 0 ? 1 : 4, index]);
  }
  // Of the rest, what stands nearest to a message or a place comes first.
  const anchors = ranked.filter(([rank]) => rank < 4).map(([, index]) => index);
  const distance = (index: number): number => Math.min(...anchors.map((anchor) => Math.abs(anchor - index)), 400);
  const keyed = ranked.map(([rank, index]) => ({ index, key: rank < 4 ? rank : rank + distance(index) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ index }) => index);
}

/** The first line from `from` on that matches `end`, or the end of the output. The search stops after 400 lines. */
export function blockEnd(lines: readonly string[], from: number, end: RegExp): number {
  const limit = Math.min(lines.length, from + 400);
  for (let index = from; index < limit; index++) if (end.test(lines[index] as string)) return index;
  return limit;
}

/** Each line that matches, with its groups. */
export function matching(lines: readonly string[], pattern: RegExp): Array<{ index: number; groups: string[] }> {
  const found: Array<{ index: number; groups: string[] }> = [];
  for (let index = 0; index < lines.length; index++) {
    const match = pattern.exec(lines[index] as string);
    if (match) found.push({ index, groups: match.slice(1).map((group) => group ?? "") });
  }
  return found;
}

/** Adds up totals lines that count with words, as in `2 failed, 1 skipped, 7 passed`. */
export function totalsOf(lines: readonly string[], indices: readonly number[]): Findings["totals"] {
  if (indices.length === 0) return undefined;
  const text = indices.map((index) => lines[index]).join("\n");
  const sum = (words: RegExp): number => [...text.matchAll(words)].reduce((all, match) => all + Number(match[1]), 0);
  return {
    ran: sum(/(\d+) (?:passed|failed)\b/g),
    skipped: sum(/(\d+) (?:skipped|todo|ignored|deselected|xfailed|filtered out)\b/g),
  };
}

export const indicesOf = (lines: readonly string[], pattern: RegExp): number[] =>
  matching(lines, pattern).map(({ index }) => index);

/** The positions from `from` up to, and not including, `to`. */
export const between = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);

/** A compiler's or linter's finding. */
export function diagnostic(
  file: string,
  line: string | undefined,
  message: string | undefined,
  heading: number,
  details: number[] = [],
): Failure {
  return { name: `${file}: ${message}`, kind: "build", place: line ? `${file}:${line}` : file, heading, details };
}

/** Parts errors from warnings. */
export function bySeverity(found: ReadonlyArray<Failure & { isWarning: boolean }>): {
  failures: Failure[];
  warnings: Failure[];
} {
  return {
    failures: found.filter(({ isWarning }) => !isWarning),
    warnings: found.filter(({ isWarning }) => isWarning),
  };
}
