import { join } from "node:path";
import {
  type Clock,
  fileLogStorage,
  type LogProblem,
  memoryLogStorage,
  type OpenOptions,
  resolveId,
  rootsOf,
  workspaceOf,
} from "@x/core/internal";
import { expireLogs, logsIn, markUsed, RETENTION_DAYS } from "../expiry.ts";
import { advise } from "../hints.ts";
import type { Notebook } from "../notebook/notebook.ts";
import { pageName } from "../notebook/pages.ts";
import { composeHandoff } from "./compose.ts";
import type { Handoff, HandoffDraft } from "./handoff.ts";
import { eraseDiscarded, type HandoffLog, openHandoffLog } from "./log.ts";
import { type Restored, restorePages } from "./restore.ts";

/** Options of `openHandoffs`. With no `cwd`, `home`, `workspace` or `dir`, handoffs are kept in memory. */
export interface HandoffsOptions extends OpenOptions {
  /** The folder that holds `handoffs/`. By default the workspace's `stateDir`. */
  dir?: string;
  /** 30 by default. */
  retentionDays?: number;
  clock?: Clock;
}

/** A repository's saved handoffs. */
export interface Handoffs {
  /** Checks the brief and stores it with a copy of the pages. Cut the context only after this has returned. */
  save(draft: HandoffDraft, notebook: Notebook): Handoff;
  /** By id, or the start of one. */
  get(id: string): Handoff;
  /** Newest first. */
  list(filter?: { task?: string; worktree?: string }): Handoff[];
  /** The task's latest handoff, unless the task has already been given it by `resume`. */
  pending(task: string): Handoff | undefined;
  /** What a new conversation in this worktree could go on with: each task's latest, unless it is finished or taken over. */
  candidates(worktree: string): Handoff[];
  /** Restores the pages into `task`'s notebook, and records that the task has been given this handoff. */
  resume(id: string, into: { task: string; notebook: Notebook }): Restored & { handoff: Handoff };
  /** Records that `task` has brought the work to an end. */
  finish(id: string, task: string): void;
  /** Erases a page from the handoffs that `task` saved or was given. Call it when the task discards that page. */
  discardPage(name: string, task: string): void;
  /** Stored lines that were skipped. */
  problems(): LogProblem[];
}

/** Opens the saved handoffs. Each is a file of its own, so that it can expire whole. */
export function openHandoffs(options: HandoffsOptions = {}): Handoffs {
  const { retentionDays = RETENTION_DAYS, clock = () => new Date() } = options;
  const workspace = options.dir ? undefined : workspaceOf(options);
  const logs = new Map<string, HandoffLog>();

  function folder(): string | undefined {
    const stateDir = options.dir || workspace?.stateDir;
    return stateDir && join(stateDir, "handoffs");
  }

  function ids(): string[] {
    // Reading must not give the repository an id.
    if (workspace && !workspace.identified) return [];
    const dir = folder();
    return dir ? logsIn(dir).map((name) => name.replace(".jsonl", "")) : [...logs.keys()];
  }

  function logOf(id: string): HandoffLog {
    const dir = folder();
    const storage = dir ? fileLogStorage(join(dir, `${id}.jsonl`)) : memoryLogStorage();
    const log = logs.get(id) ?? openHandoffLog(storage, clock);
    logs.set(id, log);
    return log;
  }

  function presentPath(worktree: string): string {
    if (!workspace || worktree === workspace.root) return worktree;
    return rootsOf(workspace).includes(worktree) ? workspace.root : worktree;
  }

  function load(id: string): Handoff[] {
    const { events } = logOf(id).read();
    const resumedBy = events.flatMap((event) => (event.type === "resumed" ? event.task : []));
    const saved = events.flatMap((event) => (event.type === "saved" ? event.handoff : []));
    const ended = events.some(({ type }) => type === "finished") && { finished: true };
    return saved.map((handoff) => ({ ...handoff, ...ended, id, resumedBy, worktree: presentPath(handoff.worktree) }));
  }

  const list: Handoffs["list"] = ({ task, worktree } = {}) =>
    ids()
      .flatMap(load)
      .filter(
        (handoff) => (task ?? handoff.task) === handoff.task && (worktree ?? handoff.worktree) === handoff.worktree,
      )
      .sort((a, b) => b.at.localeCompare(a.at));

  function get(given: string): Handoff {
    const all = new Map(list().map((handoff) => [handoff.id, handoff]));
    const id = resolveId(given, all.keys(), "handoff", advise({ kind: "handoff.list" }));
    const dir = folder();
    if (dir) markUsed(join(dir, `${id}.jsonl`), clock());
    return all.get(id) as Handoff;
  }

  return {
    get,
    list,
    save(draft, notebook) {
      // Two handoffs within one tick of the clock must still have an order.
      const previous = Date.parse(list({ task: draft.task })[0]?.at ?? "") || 0;
      const handoff = composeHandoff(draft, notebook, new Date(Math.max(clock().getTime(), previous + 1)));
      const dir = folder();
      if (dir) expireLogs(dir, clock(), retentionDays);
      logOf(handoff.id).append({ type: "saved", id: handoff.id, at: handoff.at, handoff });
      return handoff;
    },
    pending(task) {
      const [latest] = list({ task });
      return latest?.resumedBy.includes(task) ? undefined : latest;
    },
    candidates: (worktree) =>
      list({ worktree })
        .filter((handoff, index, all) => all.findIndex(({ task }) => task === handoff.task) === index)
        .filter(({ task, resumedBy, finished }) => !finished && resumedBy.every((other) => other === task)),
    finish(id, task) {
      const handoff = get(id);
      if (!handoff.finished) logOf(handoff.id).append({ type: "finished", task, parents: [handoff.id] });
    },
    resume(id, { task, notebook }) {
      const handoff = get(id);
      const restored = restorePages(handoff, notebook, task);
      if (!handoff.resumedBy.includes(task)) logOf(handoff.id).append({ type: "resumed", task, parents: [handoff.id] });
      return { ...restored, handoff: { ...handoff, resumedBy: [...new Set([...handoff.resumedBy, task])] } };
    },
    discardPage(name, task) {
      const page = pageName(name);
      for (const handoff of list()) {
        const isOwn = handoff.task === task || handoff.resumedBy.includes(task);
        if (!isOwn || !handoff.pages.some((each) => each.name === page)) continue;
        logOf(handoff.id).append({ type: "discarded", task, page, parents: [handoff.id] });
        eraseDiscarded(logOf(handoff.id));
      }
    },
    problems: () => ids().flatMap((id) => logOf(id).read().problems),
  };
}
