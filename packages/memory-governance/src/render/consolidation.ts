import { clip, oneLine, plural } from "@x/core/internal";
import type { Consolidation } from "../consolidate/types.ts";
import { renderHint } from "../hints.ts";
import { shortId } from "../record/record.ts";
import { asksForReview, byClaimOnAttention, isFinding, isMessage, MAX_FINDINGS_SHOWN } from "../review/findings.ts";
import type { Outcome } from "../review/outcome.ts";
import type { Step } from "../review/plan.ts";
import { fitEntries, type RenderOptions } from "./lines.ts";

const STOPPED = { calls: "the limit of model calls", time: "the time limit", model: "a failure of the model" };

/** Findings are merged and ranked after they are stored, so only the best are listed, and not each step. */
const isFound = ({ outcome, record }: Outcome): boolean =>
  outcome === "waiting" && record?.provenance.channel === "consolidation" && record.evidence.some(isMessage);

function stepLine(step: Step, { outcome, record, reasons }: Outcome, dryRun: boolean, options: RenderOptions): string {
  const name =
    step.action === "add" ? "add" : `${step.action === "merge" ? "merge into" : step.action} ${shortId(step.record)}`;
  // A claim that was refused or dropped may hold a secret, or words that were purged.
  const claim = record && outcome !== "dropped" ? `: ${clip(oneLine(record.claim), 200)}` : "";
  const undo = step.action === "add" && record && renderHint({ kind: "memory.undo", id: shortId(record.id) }, options);
  const saved = dryRun ? "would be saved" : `saved${undo ? `; to undo: ${undo}` : ""}`;
  const why = "reason" in step && outcome === "waiting" ? step.reason : reasons.join("; ");
  return `- ${name}${claim} (${outcome === "saved" ? saved : `${outcome}: ${oneLine(why)}`})`;
}

/** What was read, then a line for each step that changes something or was refused. */
export function renderConsolidation(result: Consolidation, options: RenderOptions = {}): string {
  const { dryRun, steps, outcomes, conversations, calls, unsupported, stopped, problems } = result;
  const count = (...names: string[]): number => outcomes.filter(({ outcome }) => names.includes(outcome)).length;
  const lines = steps.flatMap((step, at) => {
    const outcome = outcomes[at] as Outcome;
    return outcome.outcome === "duplicate" || outcome.outcome === "dropped" || (!dryRun && isFound(outcome))
      ? []
      : [stepLine(step, outcome, dryRun, options)];
  });
  const findings = outcomes.filter(isFound).flatMap(({ record }) => (record && isFinding(record) ? record : []));
  const found = findings.length;
  const best = findings.filter(asksForReview).sort(byClaimOnAttention).slice(0, MAX_FINDINGS_SHOWN);
  if (!dryRun) lines.push(...best.map(({ id, claim }) => `- ${shortId(id)}  ${clip(oneLine(claim), 200)}`));
  const waiting = count("waiting") - outcomes.filter(isFound).length + best.length;
  const known = count("duplicate", "dropped");
  const head = [
    `Read ${plural(conversations.read, "conversation")}${calls > 0 ? `, with ${plural(calls, "model call")}` : ""}${conversations.unchanged > 0 ? `; ${conversations.unchanged} had nothing new` : ""}.`,
    stopped && `Stopped at ${STOPPED[stopped]}.`,
    conversations.left > 0 && `${conversations.left} left for the next run.`,
    unsupported > 0 && `Dropped ${unsupported} of the model's claims as malformed or not borne out by a quotation.`,
    known > 0 && `${known} already known or turned down.`,
    lines.length + found === 0 && "Nothing to add or change.",
    found > 0 && `Found ${plural(found, "lesson")}, which recall finds as unreviewed.`,
    dryRun
      ? "This is a preview: nothing was written."
      : waiting > 0 && `${waiting} to review: ${renderHint({ kind: "memory.review" }, options)}`,
  ];
  return fitEntries([head.filter(Boolean).join(" "), ...problems.slice(0, 5).map(oneLine), ...lines], 0, options);
}
