import { byteLength, clip, maskSecrets, plural } from "@x/core";
import type { Analysis } from "../digest/analyse.ts";
import { addByScore, addDetails, addFromEnds } from "../digest/choose.ts";
import { type FailureInput, listNames } from "../digest/failure.ts";
import type { Change } from "./change.ts";
import { hashOfLine, type Rerun } from "./compare.ts";

/** A failure that is just as it was, in a few lines that still say what fails. */
export function describeRepeat(
  header: string,
  change: Change,
  { causes, sample }: Analysis,
  maxBytes: number,
  more: string,
): string[] {
  const hint = byteLength(header + more) + 180 <= maxBytes ? ` ${more}` : "";
  const rows = [header, `Unchanged since ${change.since}.${hint}`];
  const room = maxBytes - byteLength(rows.join("\n")) - 2;
  const label = `Still failing${change.unchanged.length > 0 ? ` (${change.unchanged.length})` : ""}: `;
  const names = change.unchanged.length > 0 ? change.unchanged : [causes[0]?.text ?? sample.lines.at(-1)?.text ?? ""];
  const what =
    change.unchanged.length > 0
      ? listNames(names, room - label.length)
      : clip(maskSecrets(names[0] ?? ""), room - label.length);
  return [...rows, clip(`${label}${what}`, room)];
}

/**
 * Fills the excerpt with what the reader lacks: new failures, changed lines, and the details of old failures that
 * earlier digests had no room for. Gives the line that says so.
 */
export function chooseChanges(
  input: Omit<FailureInput, "failures">,
  rerun: Rerun,
  shown: readonly string[] | undefined,
): string[] {
  const { excerpt, recognised, scores } = input;
  const { change, changed = [], removed } = rerun;
  const limit = input.limit - 150;
  const share = (part: number): number => excerpt.used() + (limit - excerpt.used()) * part;
  const fresh = recognised.failures.filter(({ name }) => change.new.includes(name));
  addDetails(excerpt, fresh, share(0.4), 6);
  const changedScores = new Float64Array(scores.length);
  for (const index of changed) changedScores[index] = Math.max(0.05, scores[index] ?? 0);
  addByScore(excerpt, changedScores, share(0.6));
  addFromEnds(excerpt, changed, limit);
  addDetails(excerpt, fresh, limit, 12);

  const seen = new Set(shown);
  const isUnseen = (index: number): boolean =>
    shown !== undefined && !seen.has(hashOfLine(excerpt.lines[index]?.text ?? ""));
  const unexplained = recognised.failures.filter(({ heading, details }) =>
    [heading, ...details.slice(0, 1)].some(isUnseen),
  );
  if (change.fixed.length + change.notRun.length > 0) addDetails(excerpt, unexplained, limit, 6);
  addFromEnds(excerpt, recognised.summary.slice(-2), limit);
  if (recognised.failures.length === 0) {
    // With no names to list, the likeliest lines say what still fails.
    addByScore(excerpt, scores, Math.min(limit, excerpt.used() + 500));
  }
  const left = changed.filter((index) => !excerpt.chosen.has(index)).length;
  const more = left > 0 ? `; ${left} do not fit, and a diff of the two captures has them` : "";
  return [`Since ${change.since}: ${plural(changed.length, "line")} changed or new, ${removed} gone${more}.`];
}
