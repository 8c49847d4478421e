import { join } from "node:path";
import { type EventLog, fileLogStorage, type LogEvent, openEventLog } from "@x/core";
import type { MemoryRecord } from "../record/record.ts";
import type { Store } from "../store/store.ts";
import type { PastConversation } from "./types.ts";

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

/** The marks of this run and of earlier ones. */
export interface Progress {
  markOf(conversation: string, by: Mark["by"]): Mark;
  isRead(conversation: PastConversation, by: Mark["by"]): boolean;
  save(marks: readonly Mark[]): void;
  /** Whether a model has sorted this finding, or described this record. */
  hasSeen(record: MemoryRecord): boolean;
  noteSeen(records: readonly MemoryRecord[]): void;
}

/** In a preview, marks last only for the run. */
export function openProgress(store: Store, isPreview: boolean): Progress {
  const logIn = (dir: string | undefined): EventLog<Marked> =>
    openEventLog<Marked>({
      storage: dir ? fileLogStorage(join(dir, "consolidated.jsonl")) : store.unfiledProgress,
      format: "consolidation",
      version: 1,
      check: ({ line }) => (typeof line === "number" ? undefined : "no line"),
      clock: store.now,
    });
  const keyOf = ({ by, conversation }: Pick<Mark, "by" | "conversation">): string => `${by} ${conversation}`;
  const { events } = logIn(store.project.forReading()).read();
  const latest = new Map<string, Mark>(events.map((event) => [keyOf(event), event]));
  const markFor = ({ id }: MemoryRecord): Mark => ({ conversation: `record ${id}`, by: "model", line: 0 });

  function markOf(conversation: string, by: Mark["by"]): Mark {
    const { line = 0, size, failed } = latest.get(keyOf({ by, conversation })) ?? {};
    return { conversation, by, line, size, failed };
  }

  function save(marks: readonly Mark[]): void {
    for (const mark of marks) latest.set(keyOf(mark), mark);
    if (marks.length === 0 || isPreview) return;
    logIn(store.project.forWriting()).append(...marks.map((mark) => ({ type: "read", ...mark })));
  }

  return {
    markOf,
    save,
    isRead: ({ id, size }, by) => (markOf(id, by).size ?? -1) >= size,
    hasSeen: (record) => latest.has(keyOf(markFor(record))),
    noteSeen: (records) => save(records.map(markFor)),
  };
}
