import { byteLength, clip, maskSecrets, oneLine, plural } from "@x/core/internal";
import type { Analysis } from "../digest/analyse.ts";
import { addByScore, addExamples, addFromEnds, addWholeExamples } from "../digest/choose.ts";
import type { FailureInput } from "../digest/failure.ts";
import { groupByKind, isDiagnostic, listNames, tellingLines } from "../digest/kinds.ts";
import type { Change } from "./change.ts";
import { hashOfLine, type Rerun } from "./compare.ts";

const REPEAT_BYTES = 400;
const MESSAGE_BYTES = 110;
const MESSAGES = 5;

/** A failure that is just as it was, in a few lines that still say what fails and how. */
export function describeRepeat(
  header: string,
  change: Change,
  analysis: Analysis,
  budget: number,
  more: string,
): string[] {
  const { causes, sample, recognised } = analysis;
  const maxBytes = Math.min(REPEAT_BYTES, budget);
  const rows = [header, `Unchanged since ${change.since}.`];
  const roomIn = (limit: number): number => limit - byteLength(rows.join("\n")) - 2;
  if (change.unchanged.length === 0) {
    const cause = causes[0]?.text;
    const row = cause ? `Still failing: ${cause}` : `It ends: ${maskSecrets(sample.lines.at(-1)?.text ?? "")}`;
    rows.push(clip(row, roomIn(maxBytes)));
  } else {
    const tests = recognised.failures.filter((failure) => !isDiagnostic(failure));
    const messages = groupByKind(tests, sample.lines).flatMap(
      ({ members }) => tellingLines(members[0], sample.lines)[0] ?? [],
    );
    const label = `Still failing (${change.unchanged.length}): `;
    const forNames = roomIn(maxBytes) - (messages.length > 0 ? MESSAGE_BYTES : 0);
    rows.push(clip(label + listNames(change.unchanged, Math.max(60, forNames - label.length)), roomIn(maxBytes)));
    const shown = messages.slice(0, MESSAGES);
    for (const [at, message] of shown.entries()) {
      const room = Math.floor(Math.max(Math.min(roomIn(maxBytes), 60), roomIn(maxBytes) / (shown.length - at)));
      if (room >= 30) rows.push(clip(oneLine(maskSecrets(message)), room));
    }
  }
  return more && byteLength(more) < roomIn(maxBytes) ? [...rows, more] : rows;
}

function describeLines(
  { change, changed = [], removed, moved, firstRemoved }: Rerun,
  left: number,
  diff: string,
): string[] {
  const order = moved > 0 ? `, ${moved} in another order` : "";
  const more = left > 0 ? `; ${left} do not fit${diff && `, and ${diff}`}` : "";
  const row = `Since ${change.since}: ${plural(changed.length - moved, "line")} changed or new${order}, ${removed} gone${more}.`;
  // Otherwise nothing in the answer would show what the change was.
  const onlyWent =
    changed.length === 0 && change.fixed.length + change.notRun.length + (change.cleared?.length ?? 0) === 0;
  return [row, ...(onlyWent ? firstRemoved.map((text) => `Gone: ${clip(oneLine(maskSecrets(text)), 100)}`) : [])];
}

/**
 * Fills the excerpt with what the reader lacks: new failures, changed lines, the message of each kind that remains, and
 * the details that earlier digests had no room for. Gives the rows that say so. `diff` says how to see every change.
 */
export function chooseChanges(
  input: FailureInput,
  rerun: Rerun,
  shown: readonly string[] | undefined,
  diff: string,
): string[] {
  const { excerpt, recognised, scores } = input;
  const { change, changed = [] } = rerun;
  const limit = input.limit - byteLength(describeLines(rerun, changed.length, diff).join("\n")) - 2;
  const share = (part: number): number => excerpt.used() + (limit - excerpt.used()) * part;
  const named = (names: readonly string[] = []) => {
    const wanted = new Set(names);
    return groupByKind(
      recognised.failures.filter(({ name }) => wanted.has(maskSecrets(name))),
      excerpt.lines,
    );
  };
  const fresh = named([...change.new, ...(change.changed ?? [])]);
  addExamples(excerpt, fresh, share(0.4));
  const changedScores = new Float64Array(scores.length);
  for (const index of changed) changedScores[index] = Math.max(0.05, scores[index] ?? 0);
  addByScore(excerpt, changedScores, share(0.6));
  addFromEnds(excerpt, changed, limit);
  // An order shows only beside what stayed in place.
  if (rerun.moved > 0)
    addFromEnds(
      excerpt,
      changed.flatMap((index) => [index - 1, index + 1]),
      share(0.5),
    );
  addWholeExamples(
    excerpt,
    named(change.new).map(({ members }) => members[0]),
    share(0.7),
  );
  const remaining = named(change.unchanged);
  addExamples(excerpt, remaining, Math.min(limit, excerpt.used() + 900));

  const seen = new Set(shown);
  const isUnseen = (index: number): boolean =>
    shown !== undefined && !seen.has(hashOfLine(excerpt.lines[index]?.text ?? ""));
  const unexplained = remaining
    .map(({ members }) => members[0])
    .filter(({ heading, details }) => [heading, ...details.slice(0, 1)].some(isUnseen));
  if (change.fixed.length + change.notRun.length > 0) addWholeExamples(excerpt, unexplained, limit);
  addFromEnds(excerpt, recognised.summary.slice(-2), limit);
  if (recognised.failures.length === 0) {
    // With no names to list, the likeliest lines say what still fails.
    addByScore(excerpt, scores, Math.min(limit, excerpt.used() + 500));
  }
  return describeLines(rerun, changed.filter((index) => !excerpt.chosen.has(index)).length, diff);
}
