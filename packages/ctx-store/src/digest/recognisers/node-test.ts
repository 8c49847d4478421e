import { blockEnd, type Failure, type Findings, matching, type Recogniser, rankDetails } from "./recogniser.ts";

const TAP_NOISE =
  /^\s*(?:---|\.\.\.|duration_ms:|failureType:|type:|code: 'ERR_|signal:|(?:error|stack): \|-|operator:|#\s+at )/;
const SPEC_NOISE = /^\s*(?:generatedMessage|code|operator|diff):/;
const isFile = (name: string): boolean => /\.[cm]?[jt]sx?$/.test(name);

/** A file that cannot load has its error printed above its heading. */
function loadError(lines: readonly string[], heading: number): number[] {
  let start = heading;
  while (start > 0 && heading - start < 60 && !/^\s*(?:\.\.\.$|[✔✖▶﹣]|TAP version)/.test(lines[start - 1] ?? ""))
    start--;
  return rankDetails(lines, start, heading, TAP_NOISE).slice(0, 4);
}

/** A failure's YAML block: the error, what was expected and found, each with its value, and then the rest. */
function tapDetails(lines: readonly string[], from: number, to: number): number[] {
  const first: number[] = [];
  for (let at = from; at < to; at++) {
    const [, key, folded] = /^\s*(error|expected|actual|at):( \|-?$|$)?/.exec(lines[at] ?? "") ?? [];
    if (key) first.push(...(folded === undefined ? [at] : key === "error" ? [at + 1] : [at + 1, at]));
  }
  return [...new Set([...first, ...rankDetails(lines, from, to, TAP_NOISE)])];
}

function readTap(lines: readonly string[]): Findings {
  const findings: Findings & { passed: string[] } = { failures: [], passed: [] };
  const path: string[] = [];
  const uses = new Map<string, number>();
  // tape has no subtests: a comment opens each group, in which many assertions have the same title.
  let group: string[] = [];
  for (const { index, groups } of matching(
    lines,
    /^( *)(?:# (Subtest: )?(.*)|(not )?ok \d+ (- )?(.*?)( # (?:SKIP|TODO).*)?)$/i,
  )) {
    const [indent = "", subtest, comment = "", failed, dashed, title = "", skipped] = groups;
    const depth = indent.length >> 2;
    if (subtest) path[depth] = comment;
    else if (comment) group = [comment];
    if (comment || skipped || !title) continue;
    const base = [...(dashed ? path.slice(0, depth) : group), title].join(" > ");
    const use = (uses.get(base) ?? 0) + 1;
    uses.set(base, use);
    const name = use > 1 ? `${base} (${use})` : base;
    if (!failed) {
      findings.passed.push(name);
      continue;
    }
    const end = blockEnd(lines, index + 1, /^\s*(?:\.\.\.$|(?:not )?ok \d|1\.\.\d)/);
    if (lines.slice(index, end).some((text) => text.includes("'subtestsFailed'"))) continue;
    const details = isFile(title) ? loadError(lines, index) : tapDetails(lines, index + 1, end);
    findings.failures.push({ name, kind: isFile(title) ? "build" : "test", heading: index, details });
  }
  return findings;
}

function readSpec(lines: readonly string[]): Findings {
  const list = lines.lastIndexOf("✖ failing tests:");
  const results = matching(lines, /^ *([✔✖]) (.+) \([\d.]+ms\)$/);
  const failures = results
    .filter(({ index, groups: [mark] }) => mark === "✖" && index > list)
    .map(({ index, groups: [, name = ""] }): Failure => {
      const first = results.find(({ groups }) => groups[1] === name)?.index ?? index;
      const end = blockEnd(lines, index + 1, /^\S|^ *[✔✖▶﹣]/);
      const details = isFile(name) ? loadError(lines, first) : rankDetails(lines, index + 1, end, SPEC_NOISE);
      return { name, kind: isFile(name) ? "build" : "test", heading: index, details };
    });
  return { failures, passed: results.flatMap(({ groups: [mark, name = ""] }) => (mark === "✔" ? [name] : [])) };
}

/** node:test in its TAP and spec forms, and other tools that print TAP. */
export const nodeTest: Recogniser = (lines) => {
  const [tap, spec] = [readTap(lines), readSpec(lines)];
  const counts = matching(lines, /^[#ℹ] (pass|fail|skipped|todo) +(\d+)$/);
  const sum = (...words: string[]): number =>
    counts.reduce((all, { groups: [word = "", count] }) => all + (words.includes(word) ? Number(count) : 0), 0);
  return {
    failures: [...tap.failures, ...spec.failures],
    passed: [...(tap.passed ?? []), ...(spec.passed ?? [])],
    summary: counts.filter(({ groups: [word, count] }) => count !== "0" || word === "fail").map(({ index }) => index),
    totals: counts.length > 0 ? { ran: sum("pass", "fail"), skipped: sum("skipped", "todo") } : undefined,
  };
};
