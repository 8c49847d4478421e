import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describeError, fileLogStorage, WaymarkError } from "@x/core";
import { isLive, type MemoryRecord, shortId } from "../record/record.ts";
import { ruleOnPlan, writeRulings } from "../review/plan.ts";
import type { MemoryLog, Store } from "../store/store.ts";
import { outsideBlock, readEdits, writeBlock } from "./block.ts";
import { stepsFromEdits, stepsFromNotes } from "./edits.ts";
import { openManagedFile } from "./managed-file.ts";
import { type Page, pagesOf, workbookOf } from "./pages.ts";
import { hideWorkbook, isTracked, WORKBOOK } from "./workbook.ts";

/** What refreshing the projections did. */
export interface Refresh {
  /** The files that were changed or removed. */
  written: string[];
  /** Edits that went to the inbox, and files that were left alone, each as a sentence for a person. */
  notices: string[];
}

interface Target extends Page {
  path: string;
  /** For a workbook, its worktree. */
  root?: string;
  /** Whether to add a block where there is none. */
  creates: boolean;
}

function recordsOf(store: Store, ledger: MemoryLog): MemoryRecord[] {
  const own = [...store.entries().values()].filter((entry) => entry.ledger === ledger);
  return own.flatMap(({ record }) => (record && isLive(record) ? [record] : []));
}

/** Every file that may hold a projection of a log: those that are due, and those left from earlier. */
export function projectionFiles(dir: string): string[] {
  const topics = existsSync(join(dir, "topics")) ? readdirSync(join(dir, "topics")) : [];
  return [
    "MEMORY.md",
    "memory_summary.md",
    ...topics.filter((name) => name.endsWith(".md")).map((name) => `topics/${name}`),
  ];
}

function targetsOf(store: Store, roots: readonly string[]): Target[] {
  const targets = [store.project, store.global].flatMap((ledger): Target[] => {
    const dir = ledger.forReading();
    if (!dir) return [];
    const pages = pagesOf(recordsOf(store, ledger));
    const names = new Set([...pages.keys(), ...projectionFiles(dir)]);
    return [...names].map((name) => ({
      path: join(dir, name),
      ...(pages.get(name) ?? { records: [], draw: () => [] }),
      creates: pages.has(name),
    }));
  });
  const { workspace, workbook } = store.options;
  const records = recordsOf(store, store.project);
  for (const root of [...(workspace && workbook !== false ? [workspace.root] : []), ...roots]) {
    // A branch's records would be wrong in this worktree after a checkout, which we do not see.
    const lasting = records.filter(({ scope }) => scope.level === "project");
    const creates = !roots.includes(root) && lasting.some(({ kind }) => kind === "project_state");
    targets.push({ path: join(root, WORKBOOK), records: lasting, draw: () => workbookOf(lasting), root, creates });
  }
  return targets;
}

/** Sends a block's edits to the inbox. Throws, so that the file is left as it is, if one cannot be kept. */
function sendEditsToInbox(store: Store, path: string, text: string): string[] {
  const edits = readEdits(text);
  if (edits.written.length + edits.missing.length === 0) return [];
  const live = store.records().filter(isLive);
  const steps = stepsFromEdits(edits, new Map(live.map((record) => [shortId(record.id), record])), basename(path));
  const outcomes = writeRulings(store, ruleOnPlan(store, steps));
  const refused = outcomes.find(({ outcome }) => outcome === "refused");
  if (refused) throw new WaymarkError("refused", `an edit in it cannot go to the inbox. ${refused.reasons[0]}`);
  return outcomes.map(({ outcome, record, reasons }) =>
    outcome === "waiting"
      ? `An edit in ${path} waits in the inbox as ${shortId(record?.id ?? "")}.`
      : `An edit in ${path} was not kept: ${reasons[0]}.`,
  );
}

/** Offers what a person wrote outside the block to the inbox, each note once. The text stays where it is. */
function offerNotes(store: Store, path: string, outside: string): string[] {
  const steps = stepsFromNotes(outside, basename(path));
  const outcomes = steps.length > 0 ? writeRulings(store, ruleOnPlan(store, steps)) : [];
  return outcomes.flatMap(({ outcome, record }) =>
    outcome === "waiting" ? `A note in ${path} waits in the inbox as ${shortId(record?.id ?? "")}.` : [],
  );
}

function refreshFile(store: Store, target: Target, report: Refresh, offersNotes: boolean): void {
  const { path, records, draw, root, creates } = target;
  const last = store.drawn.get(path);
  const same = last?.records.length === records.length && records.every((record, at) => record === last.records[at]);
  const stamp = fileLogStorage(path).stamp();
  if (same && last.stamp === stamp) return;
  const file = openManagedFile(path, { isPrivate: !root });
  const outside = outsideBlock(file.text);
  if (outside === undefined && !creates) return;
  if (offersNotes && outside?.trim() && !(root && isTracked(root))) {
    report.notices.push(...offerNotes(store, path, outside));
  }
  const lines = draw();
  const next = lines.length === 0 && !outside?.trim() ? "" : writeBlock(file.text, lines);
  // Only a file that was read and found right is remembered, since another writer may follow our own write.
  if (next === file.text && offersNotes) store.drawn.set(path, { records, stamp });
  if (next === file.text || (root && isTracked(root))) return;
  report.notices.push(...sendEditsToInbox(store, path, file.text));
  if (root && store.options.workspace) hideWorkbook(store.options.workspace);
  file.save(next);
  report.written.push(path);
}

/** Brings the Markdown files in line with the records. It never throws for one file. `roots` are more worktrees to do, for a purge, which must not copy a person's notes into the log. */
export function refreshProjections(store: Store, roots: readonly string[] = []): Refresh {
  const report: Refresh = { written: [], notices: [] };
  // Another process may have changed or purged a record while we wrote, and ours must not be the last word then.
  for (let round = 0, drawn: unknown; round < 3 && drawn !== store.records(); round++) {
    drawn = store.records();
    for (const target of targetsOf(store, roots)) {
      try {
        refreshFile(store, target, report, roots.length === 0);
      } catch (error) {
        report.notices.push(
          `${target.path} was left as it is: ${describeError(error).split("\n")[0]?.replace(/\.$/, "")}.`,
        );
      }
    }
  }
  return { written: [...new Set(report.written)], notices: [...new Set(report.notices)] };
}
