import {
  type Bounded,
  byteLength,
  clip,
  escapeAttribute,
  fitLines,
  fitText,
  formatAge,
  type HintOptions,
  oneLine,
  plural,
} from "@x/core/internal";
import { defuse } from "../defuse.ts";
import { type HandoffHint, renderHint } from "../hints.ts";
import { summarisePage } from "../notebook/pages.ts";
import { renderIndex } from "../notebook/render.ts";
import { renderRequests } from "../requests/render.ts";
import type { CheckResult, Handoff } from "./handoff.ts";
import type { Restored } from "./restore.ts";

/** Options of `renderHandoff`. */
export interface RenderHandoffOptions extends HintOptions<HandoffHint> {
  /** 16 KiB by default, and at least 2 KiB. */
  budget?: number;
  /** Where the reader is. A different worktree or branch is pointed out. With `false`, no place is named. */
  here?: { worktree: string; branch?: string } | false;
}

const datum = (text: string): string => defuse(clip(oneLine(text), 200));

function checkLine({ command, status, capture, predatesEdit, mayPredateEdit }: CheckResult): string {
  const doubt = mayPredateEdit && status === "passed" ? ", but cannot tell if that is still so: run it again" : "";
  const stale = predatesEdit ? ", before the latest edit: run it again" : doubt;
  return `- ${datum(command)}: ${status}${stale}${capture ? ` (capture ${datum(capture)})` : ""}`;
}

function listing(title: string, lines: string[], budget: number, alreadyOmitted = 0): string {
  const { items, omitted } = fitLines(lines, budget - 60);
  const left = omitted + alreadyOmitted;
  return lines.length === 0 ? "" : [`## ${title}`, ...items, ...(left ? [`[${left} more]`] : [])].join("\n");
}

function origin(handoff: Handoff, here: RenderHandoffOptions["here"]): string {
  const moved = here && (here.worktree !== handoff.worktree || here.branch !== handoff.branch);
  const where = `${datum(handoff.worktree)}${handoff.branch ? ` on branch ${datum(handoff.branch)}` : ""}`;
  const warning = moved ? " You are in another worktree or branch: check that the changes are here." : "";
  const isOver = handoff.requests?.every(({ finished }) => finished);
  const lead = isOver ? "The work is finished: do only what the brief says is left." : "Go on with this work.";
  return here === false ? lead : `${lead} It was handed off in ${where}.${warning}`;
}

function earlier({ previous }: Handoff, budget: number, options: RenderHandoffOptions): string {
  if (!previous) return "";
  const more = renderHint({ kind: "handoff.whole", id: previous.id }, options);
  return `## The handoff before this one (${more})\n${defuse(clip(oneLine(previous.brief), budget / 3))}`;
}

/** The user's words. A handoff from the first release has only their latest message. */
function askedFor({ requests, request }: Handoff, budget: number, more: string): string {
  if (requests) return renderRequests(requests, { budget, more }).text;
  return request ? `## The user's latest request, word for word\n${fitText(defuse(request), budget - 50, more)}` : "";
}

/** A handoff as one tagged block for the agent that goes on. The request and the brief get most of the budget. */
export function renderHandoff(handoff: Handoff, options: RenderHandoffOptions = {}): string {
  const budget = Math.max(2048, options.budget ?? 16 << 10);
  const { id, at, pages, topic, checks, jobs } = handoff;
  const open = `<waymark-handoff id="${escapeAttribute(id)}" saved="${escapeAttribute(at)}">\n${origin(handoff, options.here)}`;
  const index = renderIndex(pages.map(summarisePage), { topic, budget: budget / 6, wordHint: options.wordHint });
  const files = handoff.changedFiles.map((file) => `- ${defuse(oneLine(file))}`);
  const running = jobs.map(
    ({ command, capture }) => `- ${datum(command)}${capture ? ` (capture ${datum(capture)})` : ""}`,
  );
  const failedFirst = checks.toSorted((a, b) => Number(a.status === "passed") - Number(b.status === "passed"));
  const observed = [
    pages.length > 0 || topic ? `## Notebook (read a page when you need it)\n${index}` : "",
    listing("Changed files", files, budget / 12, handoff.omittedFiles),
    listing("Last result of each check", failedFirst.map(checkLine), budget / 8),
    listing("Jobs that were running", running, budget / 16),
    earlier(handoff, budget / 12, options),
  ].filter(Boolean);
  const room = budget - byteLength([open, ...observed].join("\n\n")) - 120;
  const more = renderHint({ kind: "handoff.whole", id }, options);
  const whole = defuse(handoff.brief);
  const asked = askedFor(handoff, Math.floor(Math.max(room / 2, room - byteLength(whole))), more);
  const brief = fitText(whole, room - byteLength(asked), more);
  return `${[open, asked, `## Brief\n${brief}`, ...observed].filter(Boolean).join("\n\n")}\n</waymark-handoff>`;
}

/** A handoff in one line: its id, age, branch and the start of its brief. */
export function renderHandoffLine(handoff: Handoff, now: Date): string {
  const facts = [formatAge(handoff.at, now), handoff.host, handoff.branch, `task ${clip(handoff.task, 40)}`];
  const about = clip(oneLine(handoff.topic ? `${handoff.topic.name}: ${handoff.brief}` : handoff.brief), 100);
  return `${handoff.id} (${datum(facts.filter(Boolean).join(", "))}) ${defuse(about)}`;
}

/** Handoffs to choose from. */
export function renderHandoffList(
  { items, omitted }: Bounded<Handoff>,
  now: Date,
  options: HintOptions<HandoffHint> = {},
): string {
  if (items.length + omitted === 0) return "No handoff has been saved in this repository.";
  const more = omitted > 0 ? [`[${omitted} more; ${renderHint({ kind: "handoff.more" }, options)}]`] : [];
  const lines = items.map((handoff) => renderHandoffLine(handoff, now));
  return [...lines, ...more, renderHint({ kind: "handoff.choose" }, options)].join("\n");
}

/** What resuming did to the notebook; empty if nothing. */
export function renderRestored({ restored, kept, setAside }: Restored): string {
  return [
    restored.length > 0 && `Restored ${plural(restored.length, "page")}.`,
    kept.length > 0 && `Kept the newer text of: ${kept.join(", ")}.`,
    setAside.length > 0 && `This task's own pages of the same name are now: ${setAside.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
