import { clip, maskSecrets, oneLine, plural } from "@x/core/internal";
import { renderHint } from "../hints.ts";
import type { Import, ImportSource } from "../import/types.ts";
import { shortId } from "../record/record.ts";
import { describeScope } from "../record/scope.ts";
import { fitEntries, type RenderOptions } from "./lines.ts";

const safe = (text: string): string => clip(oneLine(maskSecrets(text)), 600);

function sourceLines({ name, path, claims, skipped, unmappedKeys }: ImportSource): string[] {
  return [
    safe(`${name}, ${path}: ${plural(claims, "claim")}`),
    ...Object.entries(skipped).map(([reason, count]) => `  left out ${count}: ${reason}`),
    ...(unmappedKeys.length > 0 ? [`  keys that were not mapped: ${safe(unmappedKeys.join(", "))}`] : []),
  ];
}

function outcomeLine({ outcome, record, reasons, conflicts, ref }: Import["outcomes"][number]): string {
  // The words of a claim that was refused or dropped may be a secret, or purged.
  if (outcome !== "waiting" || !record) return `- ${safe(`${ref} was not imported: ${reasons.join("; ")}`)}`;
  const against = conflicts.length > 0 && `may contradict ${conflicts.map(({ id }) => shortId(id)).join(", ")}`;
  const notes = [describeScope(record.scope), against].filter(Boolean).join("; ");
  return `+ ${clip(oneLine(record.claim), 160)}${notes && ` (${oneLine(notes)})`}`;
}

/** The totals and the next step, each source, what could not be taken, and then the new candidates. */
export function renderImport(result: Import, options: RenderOptions = {}): string {
  const { dryRun, sources, outcomes, left, problems } = result;
  const those = (...names: string[]): Import["outcomes"] => outcomes.filter(({ outcome }) => names.includes(outcome));
  const added = those("waiting");
  const known = those("duplicate");
  const turnedAway = those("refused", "dropped");
  const totals = [
    `${dryRun ? "Would add" : "Added"} ${plural(added.length, "candidate")} to the inbox`,
    known.length > 0 && `${known.length} already known`,
    turnedAway.length > 0 && `${turnedAway.length} not imported`,
    left > 0 && `${left} left for the next run`,
  ];
  const next = `They wait until you review them: ${renderHint({ kind: "memory.review-imports" }, options)}`;
  return fitEntries(
    [
      `${totals.filter(Boolean).join("; ")}.`,
      ...(added.length > 0 && !dryRun ? [next] : []),
      ...sources.flatMap(sourceLines),
      ...problems.map((problem) => `! ${safe(problem)}`),
      ...[...turnedAway, ...added].map(outcomeLine),
    ],
    0,
    options,
  );
}
