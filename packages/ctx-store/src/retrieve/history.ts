import {
  type Bounded,
  bound,
  clip,
  fitText,
  formatAge,
  type HintOptions,
  oneLine,
  plural,
  rootsOf,
  searchTerms,
} from "@x/core/internal";
import { type Capture, describeStatus } from "../capture.ts";
import { type CaptureHint, renderHint, withHint } from "../hints.ts";
import type { OpenStore } from "../open-store.ts";
import { type Currency, describeFreshness, freshnessJudge } from "../snapshot/freshness.ts";
import { allEntries, recordsOf } from "../store/catalogue.ts";

/** Options of `list`. */
export interface ListOptions {
  /** Words to find in the intent, the command or the failures' names. The best fit comes first. */
  query?: string;
  failed?: boolean;
  /** Only those that ran for this reader. */
  context?: string;
  since?: Date;
  /** 20 by default. */
  limit?: number;
}

/** The latest run of a check. */
export interface CheckResult {
  capture: Capture;
  /** Whether its verdict still describes the files. */
  freshness?: Currency["freshness"];
  /** Files that differ from what it ran on; absent if that is not known. If there are any, its verdict is out of date. */
  editedSince?: string[];
}

/** Where work stands in this worktree. */
export interface Recap {
  checks: CheckResult[];
  running: Capture[];
  /** Other commands, latest first. */
  recent: Bounded<Capture>;
}

const RECAP_DEPTH = 500;

/** Captures, newest first. */
export function list(
  { folders }: OpenStore,
  { query, failed, context, since, limit = 20 }: ListOptions = {},
): Bounded<Capture> {
  const entries = allEntries(folders).filter(({ changed }) => !since || changed >= since.getTime());
  if (!query && !failed && !context) {
    const items = [...recordsOf(entries.slice(0, limit))].map(({ capture }) => capture);
    return { items, omitted: Math.max(0, entries.length - limit) };
  }
  const wanted = new Set(searchTerms(query ?? ""));
  const fit = (text = ""): number => new Set(searchTerms(text).filter((term) => wanted.has(term))).size;
  const scored = [...recordsOf(entries)]
    .filter(({ capture }) => !failed || capture.verdict === "fail")
    .filter(({ capture }) => !context || capture.context === context)
    .map(({ capture }) => {
      const literal = query && `${capture.intent} ${capture.command}`.includes(query) ? 1 : 0;
      return {
        capture,
        score: query ? 2 * fit(capture.intent) + fit(`${capture.command} ${capture.failures ?? ""}`) + literal : 1,
      };
    });
  return bound(
    scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ capture }) => capture),
    limit,
  );
}

export function recap(
  { folders, workspace }: OpenStore,
  { since, limit = 5 }: { since?: Date; limit?: number } = {},
): Recap {
  const entries = allEntries(folders).filter(({ changed }) => !since || changed >= since.getTime());
  const freshnessOf = freshnessJudge(workspace.root);
  const result = { checks: [] as CheckResult[], running: [] as Capture[], others: [] as Capture[] };
  const keys = new Set<string>();
  const roots = rootsOf(workspace);
  for (const { capture, key } of recordsOf(entries.slice(0, RECAP_DEPTH))) {
    if (!roots.includes(capture.root)) continue;
    if (capture.state === "running") result.running.push(capture);
    else if (!keys.has(key)) {
      keys.add(key);
      if (capture.check && result.checks.length < 10) result.checks.push({ capture, ...freshnessOf(capture) });
      else if (capture.state !== "unknown") result.others.push(capture);
    }
  }
  return { checks: result.checks, running: result.running, recent: bound(result.others, limit) };
}

/** One capture on one line. */
export function renderCapture(capture: Capture, now: Date): string {
  const intent = capture.intent ? ` (${clip(oneLine(capture.intent), 80)})` : "";
  const facts = `${formatAge(capture.endedAt ?? capture.startedAt, now)}, ${plural(capture.lines, "line")}`;
  return `${capture.id} ${oneLine(describeStatus(capture))} · ${clip(oneLine(capture.command), 100)}${intent} · ${facts}`;
}

/** A list of captures, one on each line. */
export function renderCaptures(
  { items, omitted }: Bounded<Capture>,
  now: Date,
  { wordHint: word }: HintOptions<CaptureHint> = {},
): string {
  const rows = items.map((capture) => renderCapture(capture, now));
  const more = omitted ? [`[${withHint(`${omitted} more`, ": ", { kind: "output.more-captures" }, word)}]`] : [];
  return [...rows, ...more].join("\n") || "No captures.";
}

/** A recap within `budget` bytes; empty if nothing has run. */
export function renderRecap(
  { checks, running, recent }: Recap,
  now: Date,
  budget = 2048,
  { wordHint: word }: HintOptions<CaptureHint> = {},
): string {
  const describeCheck = ({ capture, ...currency }: CheckResult): string => {
    const doubt = describeFreshness(capture, currency);
    const failing = capture.failures?.length ? `\n  failing: ${clip(oneLine(capture.failures.join("; ")), 200)}` : "";
    return `${renderCapture(capture, now)}${doubt && ` · ${doubt}`}${failing}`;
  };
  const section = (title: string, rows: string[]): string[] => (rows.length > 0 ? [`${title}:`, ...rows] : []);
  const rows = [
    ...section("Checks", checks.map(describeCheck)),
    ...section(
      "Running",
      running.map((capture) => renderCapture(capture, now)),
    ),
    ...section(
      "Other commands",
      recent.items.length > 0
        ? [renderCaptures(recent, now, { wordHint: () => renderHint({ kind: "output.list" }, word) })]
        : [],
    ),
  ];
  return fitText(rows.join("\n"), budget, renderHint({ kind: "output.list" }, word));
}
