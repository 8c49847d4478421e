import { byteLength, clip, maskSecrets, plural } from "@x/core";
import { addByScore, addDetails, addFromEnds } from "./choose.ts";
import { TROUBLE } from "./clean.ts";
import type { Excerpt } from "./excerpt.ts";
import type { Recognised } from "./recognisers/index.ts";
import type { Failure } from "./recognisers/recogniser.ts";
import { templateOf } from "./template.ts";

/** Names joined within `maxBytes`, with the rest counted. A start that a name shares with the one before is left out. */
export function listNames(names: readonly string[], maxBytes: number): string {
  let text = "";
  let lastGroup = "";
  for (const [index, name] of names.entries()) {
    const group = /^.*(?:::| > | › |: (?=TS\d))/.exec(name)?.[0] ?? "";
    const short = group && group === lastGroup ? name.slice(group.length) : name;
    const next = `${text}${index ? (short === name ? "; " : ", ") : ""}${clip(maskSecrets(short), Math.min(160, maxBytes - 16))}`;
    const rest = names.length - index - 1;
    if (index > 0 && byteLength(next) + (rest ? 16 : 0) > maxBytes) return `${text}; and ${rest + 1} more`;
    text = next;
    lastGroup = group;
  }
  return text;
}

/** What goes into the digest of a failure. */
export interface FailureInput {
  excerpt: Excerpt;
  recognised: Recognised;
  /** The failures to explain. */
  failures: readonly Failure[];
  scores: Float64Array;
  limit: number;
}

const ROUTINE_REPEATS = 40;

/** Once the failures are known by name, spare room is better left empty than filled with passing tests and timings. */
function ignoreRoutine({ lines }: Excerpt, scores: Float64Array): void {
  const templates = lines.map(({ text }) => templateOf(text));
  const counts = new Map<string, number>();
  for (const template of templates) counts.set(template, (counts.get(template) ?? 0) + 1);
  for (const [at, template] of templates.entries()) {
    const routine = (counts.get(template) ?? 0) >= ROUTINE_REPEATS && (scores[at] as number) < 0.3;
    if ((routine && !TROUBLE.test(template)) || /\(node:[\w/]+:\d/.test(template)) scores[at] = 0;
  }
}

/** Fills the excerpt with a failure's cause: every failure's name, then their details, then the best other lines. */
export function chooseCause({ excerpt, recognised, failures, scores, limit }: FailureInput): { lead: string[] } {
  const lead: string[] = [];
  addFromEnds(excerpt, recognised.summary.slice(-4), excerpt.used() + (limit - excerpt.used()) / 6);
  const room = limit - excerpt.used();
  let headings = 0;
  for (const { heading } of failures) if (headings <= room) headings += excerpt.cost(heading);
  if (headings <= room * 0.55) {
    for (const { heading } of failures) excerpt.add(heading, limit);
  } else {
    // An error of a compiler is its own explanation, so a list of them would only say it twice.
    const files = new Map<string, number>();
    for (const [file = ""] of failures.map(({ name }) => name.split(": "))) files.set(file, (files.get(file) ?? 0) + 1);
    const names = failures.every(({ kind }) => kind === "build")
      ? [...files].map(([file, count]) => (count > 1 ? `${file} (${count})` : file))
      : failures.map(({ name }) => name);
    const count = `${plural(failures.length, "failure")}: `;
    if (room > 200) lead.push(`${count}${listNames(names, room * 0.6 - count.length)}`);
  }
  const left = limit - lead.reduce((all, row) => all + byteLength(row) + 1, 0);
  const share = (part: number): number => excerpt.used() + (left - excerpt.used()) * part;
  addDetails(excerpt, failures, share(lead.length > 0 ? 0.8 : 0.4), 12);
  if (failures.length > 0) ignoreRoutine(excerpt, scores);
  for (const { heading } of failures.slice(0, 200))
    if (scores[heading] !== undefined) scores[heading] = Math.max(scores[heading], 0.1);
  addByScore(excerpt, scores, left);
  return { lead };
}
