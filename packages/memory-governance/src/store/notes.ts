import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  DAY_MS,
  type EventLog,
  fileLogStorage,
  type LogEvent,
  type LogProblem,
  memoryLogStorage,
  newId,
  openEventLog,
} from "@x/core/internal";
import { cleanRemark, cleanText, withDefaults } from "../record/content.ts";
import type { MemoryRecord } from "../record/record.ts";
import type { Folder } from "./store.ts";

type NoteEvent = LogEvent & { type: "noted"; text: string; task?: string };

/** Daily notes: one log a day, which expires as a whole. */
export interface Notes {
  add(text: string, task: string | undefined): MemoryRecord;
  /** The notes that have not expired, oldest first. An unchanged note is the same object each time. */
  read(): MemoryRecord[];
  problems(): LogProblem[];
  erase(matches: (note: MemoryRecord) => boolean): number;
  /** Deletes expired days, and counts them. */
  prune(): number;
}

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function openNotes(folder: Folder, days: number, clock: () => Date): Notes {
  const logs = new Map<string, EventLog<NoteEvent>>();
  const shown = new WeakMap<NoteEvent, MemoryRecord>();
  const isKept = (day: string): boolean => day >= dayOf(clock().getTime() - days * DAY_MS);

  function logOf(day: string): EventLog<NoteEvent> {
    const dir = folder.forWriting();
    const log =
      logs.get(day) ??
      openEventLog<NoteEvent>({
        storage: dir ? fileLogStorage(join(dir, "notes", `${day}.jsonl`)) : memoryLogStorage(day),
        format: "daily notes",
        version: 1,
        check: ({ text, task = "" }) => (typeof text === "string" && typeof task === "string" ? undefined : "no text"),
        clock,
      });
    logs.set(day, log);
    return log;
  }

  function storedDays(): string[] {
    const dir = folder.forReading();
    if (!dir) return [...logs.keys()].sort();
    const names = existsSync(join(dir, "notes")) ? readdirSync(join(dir, "notes")) : [];
    return names.flatMap((name) => /^(\d{4}-\d\d-\d\d)\.jsonl$/.exec(name)?.[1] ?? []).sort();
  }

  function toRecord(event: NoteEvent): MemoryRecord {
    const { id, at, text, task } = event;
    const record = shown.get(event) ?? {
      id,
      ...withDefaults({ claim: text, kind: "knowledge", topic: "notes", confidence: 0.5 }, "agent", new Date(at)),
      status: "unreviewed",
      provenance: { channel: "agent", conversation: task },
      createdAt: at,
      updatedAt: at,
      reviewed: false,
      reasons: [],
      reinforcements: 0,
      supersedes: [],
      shared: false,
    };
    shown.set(event, record);
    return record;
  }

  const kept = (): Array<EventLog<NoteEvent>> => storedDays().filter(isKept).map(logOf);
  const read = (): MemoryRecord[] => kept().flatMap((log) => log.read().events.map(toRecord));

  return {
    read,
    problems: () => kept().flatMap((log) => log.read().problems),
    add(given, givenTask) {
      const text = cleanText(given, "The note");
      const task = givenTask && cleanRemark(givenTask);
      const repeat = read().find((note) => note.claim === text && note.provenance.conversation === task);
      if (repeat) return repeat;
      const [event] = logOf(dayOf(clock().getTime())).append({ id: newId("n", 15), type: "noted", text, task });
      return toRecord(event as NoteEvent);
    },
    erase(matches) {
      const erased = (day: string): number => logOf(day).erase((event) => !!event && matches(toRecord(event)));
      return storedDays().reduce((count, day) => count + erased(day), 0);
    },
    prune() {
      const expired = storedDays().filter((day) => !isKept(day));
      const dir = folder.forReading();
      for (const day of expired) {
        logs.delete(day);
        if (dir) rmSync(join(dir, "notes", `${day}.jsonl`), { force: true });
      }
      return expired.length;
    },
  };
}
