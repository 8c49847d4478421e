// What Waymark did to a conversation: one line for each request, in a log that servers share. A request's line names
// the history that it was made for by a hash, so after an edit the lines before it still apply and the others do not.
import { appendFileSync, existsSync } from "node:fs";
import { dirname } from "node:path";
import { makePrivateDir, newId, parseLine, readIfPresent, sweepStateFiles } from "@x/core/internal";
import type { StateChange } from "../conversation/state.ts";
import type { Entry } from "./history.ts";

/** How one result is sent. */
export interface SentResult {
  /** In place of its own text. */
  text?: string;
  /** The capture that has what `text` leaves out. */
  capture?: string;
  /** After its text. */
  notes?: string;
  exitCode?: number;
}

/** What is done to the history at one request, and at every later one. */
export interface Edits {
  /** By their place. */
  results?: Record<string, SentResult>;
  /** A message of ours, after the history so far. */
  added?: string;
  /** The first `at` messages are replaced by `summary`. */
  cut?: { at: number; summary: string };
}

/** One line. A `reply` holds what has changed in the state since its parent, which is a request. */
export interface Line extends Edits {
  v: 1;
  id: string;
  at: string;
  type: "request" | "reply";
  parents: string[];
  /** It is above that of every line that the writer knew. Each server's file has an order of its own. */
  order: number;
  /** A request's history: how many messages it had, and their hash. */
  count?: number;
  key?: string;
  /** Changes to the state of this branch of the conversation, and to the state that all branches share. */
  changes?: StateChange[];
  lasting?: StateChange[];
  /** The standing prompt from now on. */
  system?: string;
}

export type NewLine = Omit<Line, "v" | "id" | "order">;

export interface ConversationRecord {
  /** Oldest first. */
  readonly lines: readonly Line[];
  /** Reads the file again, and says whether it has gained or lost lines. */
  reload(): boolean;
  /** The line holds in this process even if it cannot be stored. */
  add(line: NewLine): Line;
  /** The latest of the requests that share the longest beginning with this history. */
  requestFor(entries: readonly Entry[]): Line | undefined;
  /** A request and those that led to it, oldest first. */
  pathTo(request: Line | undefined): Line[];
}

interface RecordOptions {
  /** Without one, the record lasts as long as the loop. */
  file?: string;
  /** Records are deleted after 30 idle days, unless they are replicated, when a purge must still find them. */
  expires: boolean;
  onError(error: unknown): void;
}

function readLines(file: string): Line[] {
  const events = (readIfPresent(file) ?? "").split("\n").map((text) => text.trim() && parseLine(text));
  return events.filter((event) => event && event.v === 1 && Array.isArray(event.parents)) as unknown as Line[];
}

export function openRecord({ file, expires, onError }: RecordOptions): ConversationRecord {
  const lines: Line[] = [];
  const byId = new Map<string, Line>();
  const unstored: Line[] = [];
  const byKey = new Map<string, Line>();

  function keep(line: Line): void {
    lines.push(line);
    byId.set(line.id, line);
    if (line.key !== undefined) byKey.set(line.key, line);
  }

  function store(path: string, line: Line): void {
    const isNew = !existsSync(path);
    if (isNew) makePrivateDir(dirname(path));
    appendFileSync(path, `\n${JSON.stringify(line)}\n`, { mode: 0o600 });
    if (isNew && expires) sweepStateFiles(dirname(path));
  }

  return {
    lines,
    reload() {
      if (!file) return false;
      const all = new Map(unstored.map((line) => [line.id, line]));
      try {
        for (const line of readLines(file)) all.set(line.id, line);
      } catch (error) {
        onError(error);
        return false;
      }
      if (all.size === byId.size && lines.every(({ id }) => all.has(id))) return false;
      lines.length = 0;
      byId.clear();
      byKey.clear();
      for (const line of [...all.values()].sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1))) keep(line);
      return true;
    },
    add(fields) {
      const line: Line = { v: 1, id: newId("", 12), order: (lines.at(-1)?.order ?? 0) + 1, ...fields };
      keep(line);
      try {
        if (file) store(file, line);
      } catch (error) {
        unstored.push(line);
        onError(error);
      }
      return line;
    },
    requestFor: (entries) => byKey.get(entries.findLast(({ key }) => byKey.has(key))?.key ?? ""),
    pathTo(request) {
      const path = new Set<Line>();
      for (let line = request; line && !path.has(line); line = byId.get(line.parents[0] ?? "")) path.add(line);
      return [...path].reverse();
    },
  };
}
