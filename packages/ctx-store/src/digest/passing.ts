import type { Excerpt } from "./excerpt.ts";
import { addressesAgent } from "./injection.ts";
import type { Recognised } from "./recognisers/index.ts";
import { SIGNALS } from "./scorer/signals.ts";
import { templateOf } from "./template.ts";

const WARNING =
  /(?:^|[\s[(:])(?:warn(?:ing)?|deprecat\w+)(?:\[[\w-]+\])?(?:[:\]!]| {2})|\wWarning: |^\W*(?:npm )?(?:WARN|warn)\b|\b[1-9]\d* (?:warnings|vulnerabilit)/i;

/** The first line of each kind that warns, errs or addresses the agent: errors first, since they are the more surprising. */
function remarkable({ lines }: Excerpt, recognised?: Recognised): number[] {
  const counted = new Set(recognised?.warnings.map(({ heading }) => heading));
  const templates = new Set<string>();
  const [errors, warnings]: [number[], number[]] = [[], []];
  for (const [index, { text }] of lines.entries()) {
    if (counted.has(index)) continue;
    const start = text.slice(0, 300);
    const errs = SIGNALS.errorLabel.test(start) || /^\s*FAIL(?:ED)?\b/.test(start) || addressesAgent(start);
    if (!errs && !WARNING.test(start)) continue;
    const template = templateOf(start);
    if (!templates.has(template) && templates.add(template).size <= 100) (errs ? errors : warnings).push(index);
  }
  return [...errors.slice(0, 2), ...warnings, ...errors.slice(2)];
}

/** For a log that passed: its totals, its last line, and its warnings. */
export function chooseSummary(excerpt: Excerpt, recognised: Recognised, limit: number): void {
  const last = excerpt.lines.length - 1;
  const closing = Array.from({ length: Math.min(12, last + 1) }, (_, back) => last - back);
  const totals = recognised.summary.length
    ? recognised.summary.slice(-3).reverse()
    : [...closing.filter((index) => SIGNALS.totals.test(excerpt.lines[index]?.text ?? "")).slice(0, 2), last];
  for (const index of [...totals, ...remarkable(excerpt, recognised), last]) excerpt.add(index, limit);
}

/** For output of no known kind: how it ends, how it starts, and its warnings. */
export function chooseEnds(excerpt: Excerpt, limit: number, only?: "end"): void {
  const share = (part: number): number => excerpt.used() + (limit - excerpt.used()) * part;
  if (!only) {
    const forWarnings = share(0.25);
    for (const index of remarkable(excerpt)) excerpt.add(index, forWarnings);
    const forStart = share(0.5);
    for (let index = 0; excerpt.add(index, forStart); ) index++;
  }
  for (let index = excerpt.lines.length - 1; excerpt.add(index, limit); ) index--;
}
