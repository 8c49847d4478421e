// One handoff's file: what was saved, and what has become of it since.
import { type Clock, type EventLog, type LogEvent, type LogStorage, openEventLog } from "@x/core/internal";
import type { Handoff } from "./handoff.ts";

type HandoffEvent = LogEvent &
  (
    | { type: "saved"; handoff: Handoff }
    | { type: "resumed" | "finished"; task: string }
    | { type: "discarded"; task: string; page: string }
  );

export type HandoffLog = EventLog<HandoffEvent>;

function checkEvent(event: Record<string, unknown>): string | undefined {
  if (event.type !== "saved") return typeof event.task === "string" ? undefined : "no task";
  const { id, at, task, brief, worktree, pages, changedFiles, checks, jobs } = (event.handoff ?? {}) as Handoff;
  const whole =
    [id, at, task, brief, worktree].every((field) => typeof field === "string") &&
    [pages, changedFiles, checks, jobs].every(Array.isArray) &&
    pages.every((page) => typeof page?.name === "string" && typeof page.text === "string");
  return whole ? undefined : "not a whole handoff";
}

export function openHandoffLog(storage: LogStorage, clock?: Clock): HandoffLog {
  return openEventLog({ storage, format: "handoff", version: 1, check: checkEvent, clock });
}

/** Replaces what was saved by a copy without the pages that have been discarded since. */
export function eraseDiscarded(log: HandoffLog): void {
  const { events } = log.read();
  const names = events.flatMap((event) => (event.type === "discarded" ? event.page : []));
  if (names.length === 0) return;
  for (const saved of events.filter((event) => event.type === "saved")) {
    const pages = saved.handoff.pages.filter(({ name }) => !names.includes(name));
    if (pages.length < saved.handoff.pages.length) log.append({ ...saved, handoff: { ...saved.handoff, pages } });
  }
  log.erase((event) => event?.type === "saved" && event.handoff.pages.some(({ name }) => names.includes(name)));
}
