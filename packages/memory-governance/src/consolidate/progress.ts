import { join } from "node:path";
import { type EventLog, fileLogStorage, type LogEvent, openEventLog } from "@x/core";
import type { Store } from "../store/store.ts";

/** How far one way of extracting has come in one conversation. */
export interface Mark {
  conversation: string;
  by: "rules" | "model";
  /** The last line that was read. */
  line: number;
  /** The conversation's size, if it was read to its end. */
  size?: number;
  /** The model's reply to what follows could not be used. */
  failed?: true;
}

type Marked = LogEvent & Mark;

/** The marks of earlier runs. Runs at the same time may both read a conversation, which review makes harmless. */
export function openProgress(store: Store): {
  markOf(conversation: string, by: Mark["by"]): Mark;
  save(marks: readonly Mark[]): void;
} {
  const logIn = (dir: string | undefined): EventLog<Marked> =>
    openEventLog<Marked>({
      storage: dir ? fileLogStorage(join(dir, "consolidated.jsonl")) : store.unfiledProgress,
      format: "consolidation",
      version: 1,
      check: ({ line }) => (typeof line === "number" ? undefined : "no line"),
      clock: store.now,
    });
  const { events } = logIn(store.project.forReading()).read();
  const latest = new Map(events.map((event) => [`${event.by} ${event.conversation}`, event]));
  return {
    markOf(conversation, by) {
      const { line = 0, size, failed } = latest.get(`${by} ${conversation}`) ?? {};
      return { conversation, by, line, size, failed };
    },
    save(marks) {
      if (marks.length > 0)
        logIn(store.project.forWriting()).append(...marks.map((mark) => ({ type: "read", ...mark })));
    },
  };
}
