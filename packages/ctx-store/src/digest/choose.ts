import type { Excerpt } from "./excerpt.ts";
import { type Kind, placeLine } from "./kinds.ts";
import type { Line } from "./line.ts";
import type { Failure } from "./recognisers/recogniser.ts";
import { templateOf } from "./template.ts";

const EXAMPLE_LINES = 24;
const MAX_CANDIDATES = 600;
const MIN_SCORE = 0.0005;

/** A line that may be added. Valuing every line at every step was most of a digest's time. */
interface Pooled {
  index: number;
  text: string;
  template: string;
  score: number;
  /** The most that it can be worth for its size: between two chosen lines, with none like it. */
  ceiling: number;
  /** What it was worth for its size when `valuedAt` lines had been added. */
  value: number;
  valuedAt: number;
}

/** Adds lines from both ends of `indices` towards the middle, since the first and the latest matter most. */
export function addFromEnds(excerpt: Excerpt, indices: readonly number[], limit: number, focus?: RegExp): void {
  for (let step = 0; step < indices.length; step++) {
    excerpt.add(indices[step % 2 ? indices.length - 1 - (step >> 1) : step >> 1] as number, limit, { focus });
  }
}

/** Adds a failure's heading, place and message together. A message that the heading already gives can wait. */
function introduce(excerpt: Excerpt, failure: Failure, limit: number): boolean {
  const { lines } = excerpt;
  const { heading, details } = failure;
  const [message = heading] = details;
  const place = placeLine(failure, lines) ?? heading;
  const said = lines[message]?.text.replace(/^E /, "").trim() ?? "";
  const isRepeat = lines[heading]?.text.includes(said);
  return excerpt.addAll(isRepeat ? [heading, place] : [heading, message, place], limit);
}

/** Gives the example of each kind its heading, its message and its place in the user's code. */
export function addExamples(excerpt: Excerpt, kinds: readonly Kind[], limit: number): void {
  const examples = kinds.map(({ members }) => members[0]);
  const shown = examples.filter((example) => introduce(excerpt, example, limit));
  const [first] = examples;
  // Under a very small budget, part of one failure is better than nothing of any.
  if (first && shown.length === 0 && excerpt.add(first.heading, limit)) {
    excerpt.add(first.details[0] ?? first.heading, limit);
  }
}

/** Gives each failure a line, then goes round again, so that one long failure cannot crowd out the rest. */
export function addWholeExamples(
  excerpt: Excerpt,
  failures: readonly Failure[],
  limit: number,
  depth = EXAMPLE_LINES,
): void {
  const shown = failures.filter((failure) => introduce(excerpt, failure, limit) || excerpt.chosen.has(failure.heading));
  for (let round = 0; round < depth; round++) {
    for (const { heading, details } of shown) excerpt.add(details[round] ?? heading, limit);
  }
}

/**
 * Adds the lines with the best score for their size. A line next to a chosen one is cheaper, as it needs no gap
 * marker, and one that repeats a chosen line is worth less: `likeWorth` times less for each chosen line of its sort.
 */
export function addByScore(excerpt: Excerpt, scores: Float64Array, limit: number, likeWorth = 0.85): void {
  const { lines, chosen } = excerpt;
  const ranked: number[] = [];
  for (let index = 0; index < scores.length; index++) if ((scores[index] as number) >= MIN_SCORE) ranked.push(index);
  ranked.sort((a, b) => (scores[b] as number) - (scores[a] as number));

  const copies = new Map<string, number>();
  const kin = new Map<string, number>();
  const note = (text: string, template: string): void => {
    copies.set(text, 1);
    kin.set(template, (kin.get(template) ?? 0) + 1);
  };
  for (const index of chosen) note((lines[index] as Line).text.trim(), templateOf((lines[index] as Line).text));

  const pool: Pooled[] = [];
  const pooled = new Map<string, number>();
  for (const index of ranked) {
    const { text } = lines[index] as Line;
    const template = templateOf(text);
    const count = pooled.get(template) ?? 0;
    if (chosen.has(index) || count >= 40) continue;
    pooled.set(template, count + 1);
    const score = scores[index] as number;
    const fewestBytes = Math.max(0, Math.min(text.trim().length, 400) - 4);
    pool.push({
      index,
      text: text.trim(),
      template,
      score,
      ceiling: score / fewestBytes ** 0.9,
      value: 0,
      valuedAt: -1,
    });
    if (pool.length >= MAX_CANDIDATES) break;
  }

  function valueFor({ index, text, template, score }: Pooled): number {
    const worth = score * (copies.has(text) ? 0.005 : likeWorth ** (kin.get(template) ?? 0));
    const neighbours = Number(chosen.has(index - 1)) + Number(chosen.has(index + 1));
    // A heading serves all the lines below it, so each bears only a part of its cost.
    const bytes = Math.min(text.length, 400) + 0.3 * excerpt.headingBytes(index) + 36 - 20 * neighbours;
    return worth >= MIN_SCORE ? worth / bytes ** 0.9 : 0;
  }

  let added = 0;
  function takeBest(): Pooled | undefined {
    let best = { at: -1, value: 0 };
    for (let at = 0; at < pool.length; at++) {
      const line = pool[at] as Pooled;
      if (line.ceiling <= best.value) continue;
      if (line.valuedAt !== added) line.value = valueFor(line);
      line.valuedAt = added;
      if (line.value > best.value) best = { at, value: line.value };
    }
    return best.at < 0 ? undefined : pool.splice(best.at, 1)[0];
  }

  while (excerpt.used() < limit - 8) {
    const next = takeBest();
    if (!next) return;
    if (!excerpt.add(next.index, limit, { roomy: next.score > 0.1 })) continue;
    note(next.text, next.template);
    added++;
  }
}
