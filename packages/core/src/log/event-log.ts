import { WaymarkError } from "../errors.ts";
import { newId } from "../ids.ts";
import type { Clock } from "../time.ts";
import { isUtf16, rangesOf } from "./lines.ts";
import type { LogStorage } from "./storage.ts";
import { synchronous } from "./synchronous.ts";

/** What every stored event carries. */
export interface LogEvent {
  /** The version of the log's format. */
  v: number;
  /** Globally unique. */
  id: string;
  /** ISO time. */
  at: string;
  /** The ids of the events that the writer had seen and built on, so that two histories can merge. */
  parents: string[];
  type: string;
}

/** An event as a caller gives it: the log fills in whatever part of the envelope is missing. */
export type EventDraft<E extends LogEvent> = E extends unknown
  ? Omit<E, "v" | "id" | "at" | "parents"> & Partial<Pick<LogEvent, "id" | "at" | "parents">>
  : never;

/** A line that was skipped. */
export interface LogProblem {
  file: string;
  line: number;
  reason: string;
}

/** A log's content. The same object is returned until the log changes. */
export interface LogContent<E> {
  /** In file order, each id once. */
  events: readonly E[];
  problems: readonly LogProblem[];
  /** Stays the same while the log has only grown, so a caller can fold just the new events. */
  generation: number;
}

/** Append-only JSONL events. */
export interface EventLog<E extends LogEvent> {
  /** Writes the events in one step, and returns them as stored. Once it returns, they survive the writer's death. */
  append(...drafts: EventDraft<E>[]): E[];
  /** Loads whatever is good and names the rest. Throws `newer-format` if a later release has written here. */
  read(): LogContent<E>;
  /** Blanks the matching lines in place, and counts them. `event` is `undefined` for a line that does not load. */
  erase(matches: (event: E | undefined, line: string) => boolean): number;
}

/** Options of `openEventLog`. */
export interface EventLogOptions {
  storage: LogStorage;
  /** The format's name in messages, such as "decisions". */
  format: string;
  /** The newest version that this code reads, and the one that it writes. */
  version: number;
  /** Says what is wrong with an event whose envelope is sound, or `undefined` if nothing is. */
  check?: (event: LogEvent & Record<string, unknown>) => string | undefined;
  clock?: Clock;
}

const MAX_LINE_BYTES = 16 << 20;

function mayHoldNewer(bytes: Buffer, version: number): boolean {
  if (isUtf16(bytes)) return true;
  for (const [, found] of bytes.toString("latin1").matchAll(/"v"\s*:\s*(\d+)/g))
    if (Number(found) > version) return true;
  return false;
}

/** Opens a log of events of type `E`. Nothing is read or created until it is used. */
export function openEventLog<E extends LogEvent = LogEvent & Record<string, unknown>>(
  options: EventLogOptions,
): EventLog<E> {
  const { format, version, check, clock = () => new Date() } = options;
  const storage = synchronous(options.storage, format);
  let content: LogContent<E> = { events: [], problems: [], generation: 0 };
  let seen = {
    stamp: undefined as string | undefined,
    bytes: Buffer.alloc(0) as Buffer,
    lines: 0,
    ids: new Set<string>(),
  };

  let checked = false;

  /** The event on a line, or the reason why there is none. */
  function parse(line: string): E | string {
    let event: LogEvent & Record<string, unknown>;
    try {
      event = JSON.parse(line);
    } catch {
      return "not valid JSON";
    }
    if (!Number.isInteger(event?.v)) return "no format version";
    if (event.v > version) {
      const found = `${storage.name} holds ${format} format ${event.v}, and this release reads up to ${version}.`;
      throw new WaymarkError("newer-format", found, { hint: "Upgrade Waymark. The file was left as it is." });
    }
    if (typeof event.id !== "string" || typeof event.type !== "string") return "no id or type";
    if (typeof event.at !== "string" || Number.isNaN(Date.parse(event.at))) return "no valid time";
    event.parents ??= [];
    if (!Array.isArray(event.parents)) return "parents is not a list";
    return check?.(event) ?? (event as unknown as E);
  }

  function read(): LogContent<E> {
    const stamp = storage.stamp();
    if (stamp === seen.stamp) return content;
    const bytes = readBytes();
    const known = seen.bytes.length;
    const grown = known > 0 && seen.bytes[known - 1] === 10 && seen.bytes.equals(bytes.subarray(0, known));
    return load(bytes, grown ? known : 0, stamp);
  }

  function readBytes(): Buffer {
    const bytes = storage.read();
    if (!isUtf16(bytes)) return bytes;
    throw new WaymarkError("corrupt", `${storage.name} is not UTF-8.`, { hint: "Save it as UTF-8 and try again." });
  }

  function load(bytes: Buffer, from: number, stamp: string | undefined): LogContent<E> {
    const events = from ? [...content.events] : [];
    const problems = from ? [...content.problems] : [];
    const ids = from ? seen.ids : new Set<string>();
    let lines = from ? seen.lines : 0;
    // If a line throws, the next read starts afresh.
    seen = { stamp: undefined, bytes: Buffer.alloc(0), lines: 0, ids };
    for (const [start, end] of rangesOf(bytes, from)) {
      lines++;
      const line = start === end ? "" : bytes.toString("utf8", start, end).trim();
      if (!line) continue;
      const event = parse(line);
      if (typeof event === "string") problems.push({ file: storage.name, line: lines, reason: event });
      else if (!ids.has(event.id)) {
        ids.add(event.id);
        events.push(event);
      }
    }
    seen = { stamp, bytes, lines, ids };
    content = { events, problems, generation: content.generation + (from ? 0 : 1) };
    return content;
  }

  return {
    read,
    append(...drafts) {
      // Only a line that might be in a newer format calls for loading the whole log, which then refuses it.
      if (seen.stamp === undefined && !checked && mayHoldNewer(storage.read(), version)) read();
      checked = true;
      const now = clock().toISOString();
      const events = drafts.map(({ id = newId(), at = now, parents = [], ...rest }) => {
        const event = { v: version, id, at, parents, ...rest };
        const line = JSON.stringify(event);
        const stored = Buffer.byteLength(line) > MAX_LINE_BYTES ? "larger than 16 MiB" : parse(line);
        if (typeof stored === "string")
          throw new WaymarkError("invalid", `Cannot store this ${format} entry: ${stored}.`);
        return { line, stored };
      });
      // The leading newline keeps a line torn by a killed writer from taking this one with it.
      if (events.length > 0) storage.append(`\n${events.map(({ line }) => line).join("\n")}\n`);
      return events.map(({ stored }) => stored);
    },
    erase(matches) {
      const bytes = readBytes();
      const ranges = [...rangesOf(bytes)].filter(([start, end]) => {
        const line = bytes.toString("utf8", start, end).trim();
        const event = line && parse(line);
        return line !== "" && matches(typeof event === "string" ? undefined : event, line);
      });
      if (ranges.length > 0) storage.blank(ranges);
      seen.stamp = undefined;
      return ranges.length;
    },
  };
}

/** Skipped lines as a warning for people; empty if there are none. */
export function describeProblems(problems: readonly LogProblem[]): string {
  const lines = problems.slice(0, 5).map(({ file, line, reason }) => `Skipped ${file} line ${line}: ${reason}.`);
  if (problems.length > 5) lines.push(`Skipped ${problems.length - 5} more lines.`);
  return lines.join("\n");
}
