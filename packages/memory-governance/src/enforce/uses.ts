// How often each record has stopped a call or been given as a reminder. The log holds ids and times, and no text.
import { join } from "node:path";
import { type EventLog, fileLogStorage, type LogEvent, memoryLogStorage, openEventLog } from "@x/core";
import type { Folder } from "../store/store.ts";

/** `stopped` a call, or `reminded` a context of itself. */
export type UseKind = "stopped" | "reminded";

/** What a record has done in this repository. Times are ISO. */
export interface Uses {
  stops: number;
  reminders: number;
  lastStopAt?: string;
  lastReminderAt?: string;
}

type UseEvent = LogEvent & { type: UseKind; records: string[] };

export interface UseLog {
  note(kind: UseKind, records: readonly string[]): void;
  of(record: string): Uses;
}

export function openUseLog(folder: Folder, clock: () => Date): UseLog {
  let log: EventLog<UseEvent> | undefined;
  let counted = { events: [] as readonly UseEvent[], byRecord: new Map<string, Uses>() };

  function open(dir: string | undefined): EventLog<UseEvent> {
    log ??= openEventLog<UseEvent>({
      storage: dir ? fileLogStorage(join(dir, "uses.jsonl")) : memoryLogStorage(),
      format: "memory uses",
      version: 1,
      check: ({ records }) => (Array.isArray(records) ? undefined : "no records"),
      clock,
    });
    return log;
  }

  function count(events: readonly UseEvent[]): Map<string, Uses> {
    const byRecord = new Map<string, Uses>();
    for (const { type, at, records } of events) {
      for (const id of records) {
        const uses = byRecord.get(id) ?? { stops: 0, reminders: 0 };
        const stopped = { ...uses, stops: uses.stops + 1, lastStopAt: at };
        byRecord.set(id, type === "stopped" ? stopped : { ...uses, reminders: uses.reminders + 1, lastReminderAt: at });
      }
    }
    return byRecord;
  }

  return {
    note(type, records) {
      if (records.length > 0) open(folder.forWriting()).append({ type, records: [...records] });
    },
    of(record) {
      const dir = folder.forReading();
      const events = log || dir ? open(dir).read().events : [];
      if (events !== counted.events) counted = { events, byRecord: count(events) };
      return counted.byRecord.get(record) ?? { stops: 0, reminders: 0 };
    },
  };
}
