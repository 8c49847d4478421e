import { type Bounded, type Checked, clip, fitLines, fitText, type HintOptions, oneLine } from "@x/core/internal";
import { type DecisionsHint, renderHint } from "./hints.ts";
import { chosenOf, type Decision, describeMaker, rejectedOf, shortId } from "./record/decision.ts";
import type { Recorded } from "./record/write.ts";

/** Options of the functions that render decisions. */
export interface RenderOptions extends HintOptions<DecisionsHint> {
  /** In bytes: 8,192 by default. */
  budget?: number;
  /** How the reader gets what was left out, in place of the hint. */
  more?: string;
}

type Shown = Decision & Partial<Checked>;

const brief = (text: string, bytes: number): string => clip(oneLine(text), bytes);

function standingOf({ status, supersededBy, source }: Decision): string {
  if (status === "superseded") return `superseded by ${supersededBy.map(shortId).join(", ")}`;
  const isQualified = status === "inactive" || /\bpart(?:ly|ially)?\b/i.test(source?.status ?? "");
  return isQualified ? brief(source?.status ?? status, 40) : "";
}

/** A decision on one line, with what was rejected. It is plain text; escape it before you put it between tags. */
export function renderDecisionLine(decision: Shown): string {
  const rejected = rejectedOf(decision).map(({ text }) => `"${brief(text, 60)}"`);
  const others = rejected.length > 2 ? ` and ${rejected.length - 2} more` : "";
  const over = rejected.length > 0 ? ` over ${rejected.slice(0, 2).join(", ")}${others}` : "";
  const why = decision.rationale ? `: ${brief(decision.rationale, 120)}` : "";
  const notes = [
    decision.reported ? "human, reported" : decision.maker,
    decision.at.slice(0, 10),
    standingOf(decision),
    decision.warning && `warning: ${decision.warning}`,
  ];
  const question = brief(decision.title ?? decision.context, 120);
  return `${question} — chose "${brief(chosenOf(decision).text, 100)}"${over}${why} (${notes.filter(Boolean).join("; ")}) [${shortId(decision.id)}]`;
}

/** Decisions, one on each line, and a count of those left out. */
export function renderDecisions({ items, omitted }: Bounded<Shown>, options: RenderOptions = {}): string {
  const { budget = 8192, more = renderHint({ kind: "decisions.more" }, options) } = options;
  if (items.length + omitted === 0) return "No decisions.";
  const lines = fitLines(
    items.map((decision) => `- ${renderDecisionLine(decision)}`),
    budget - Buffer.byteLength(more) - 20,
  );
  const left = lines.omitted + omitted;
  return [...lines.items, ...(left > 0 ? [`[${left} more; ${more}]`] : [])].join("\n");
}

/** Everything about one decision. */
export function renderDecision(decision: Shown, options: RenderOptions = {}): string {
  const { budget = 8192, more = renderHint({ kind: "decisions.whole", id: decision.id }, options) } = options;
  const hang = (text: string): string => text.replaceAll("\n", "\n      ");
  const field = (name: string, value: string | undefined): string[] => (value ? [`${name}: ${hang(value)}`] : []);
  const choices = decision.choices.flatMap(({ text, pros, cons }, at) => [
    `  ${at + 1}. ${hang(text)}${at + 1 === decision.chosen ? "  <- chosen" : ""}`,
    ...pros.map((reason) => `     + ${hang(reason)}`),
    ...cons.map((reason) => `     - ${hang(reason)}`),
  ]);
  const lines = [
    `${decision.id}  decided by ${describeMaker(decision)}, ${decision.at.slice(0, 16).replace("T", " ")} UTC`,
    ...field("Status", standingOf(decision)),
    ...field("Warning", decision.warning),
    ...field("Title", decision.title),
    ...field("Context", decision.context),
    "Choices:",
    ...choices,
    ...field("Rationale", decision.rationale),
    ...field("Files", decision.files.join(", ")),
    ...field("Anchors", decision.anchors.map(({ target }) => target).join(", ")),
    ...field("Supersedes", decision.supersedes.map(shortId).join(", ")),
    ...field("Source", decision.source?.ref),
  ];
  return fitText(lines.join("\n"), budget, more);
}

/** The answer to recording a decision, which says so if it repeats or reverses an earlier one. */
export function renderRecorded(recorded: Recorded): string {
  const { id, supersedes, repeats, reverses } = recorded;
  const open = reverses.filter((earlier) => !supersedes.includes(earlier.id));
  return [
    `Recorded ${shortId(id)}: "${brief(chosenOf(recorded).text, 100)}", decided by ${describeMaker(recorded)}.`,
    ...repeats.map((earlier) => `It repeats: ${renderDecisionLine(earlier)}`),
    ...reverses.map((earlier) => `It reverses: ${renderDecisionLine(earlier)}`),
    ...(supersedes.length > 0 ? [`It supersedes ${supersedes.map(shortId).join(", ")}.`] : []),
    ...(open.length > 0
      ? ["The earlier decision is still current. To replace it, record one that supersedes it."]
      : []),
  ].join("\n");
}

/** Two decisions that disagree, as a claim in favour of the first that a person can approve or reject. */
export function renderConflict(decision: Decision, other: Decision): string {
  const side = (one: Decision): string => `"${brief(chosenOf(one).text, 200)}" (decision ${shortId(one.id)})`;
  return `On "${brief(decision.title ?? decision.context, 200)}", follow ${side(decision)} rather than ${side(other)}.`;
}
