import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type Clock,
  type Config,
  clip,
  DAY_MS,
  fileLogStorage,
  hashOf,
  type LogEvent,
  maskSecrets,
  newId,
  oneLine,
  openEventLog,
  writeAtomically,
} from "@x/core/internal";
import type { Folder } from "../store/store.ts";
import { withoutOurBlocks } from "./injected.ts";

/** A conversation when its agent's turn ends. */
export interface ConversationSoFar {
  conversation: string;
  /** Where it works. */
  folder: string;
  /** What the user really typed, oldest first. */
  userMessages: readonly string[];
  counts?: RawMemory["counts"];
  lastReply?: string;
}

/** What is kept of one conversation, with secrets masked. */
export interface RawMemory {
  conversation: string;
  /** When its latest turn ended, as ISO time. */
  at: string;
  folder: string;
  /** The start of the first user message. */
  task: string;
  counts: { user: number; assistant: number; tool: number };
  /** The start of the last reply, if `captureContext` is on. */
  preview?: string;
}

export interface RawMemories {
  read(): RawMemory[];
  write(conversation: ConversationSoFar): RawMemory | undefined;
  /** Deletes those that are too old or too many, and counts them. */
  prune(): number;
}

type StoredRawMemory = LogEvent & RawMemory & { purged?: true };

const NAME = /^[0-9a-f]{24}\.jsonl$/;

const excerpt = (text: string): string => clip(oneLine(maskSecrets(withoutOurBlocks(text).slice(0, 32_000))), 1024);
const shown = ({ conversation, at, folder, task, counts, preview }: StoredRawMemory): RawMemory => ({
  ...{ conversation, at, folder, task, counts },
  ...(preview && { preview }),
});

/** When a file's conversation was last active, and the state of the file that this was read from. */
interface Seen {
  name: string;
  stamp: string | undefined;
  time: number;
}

/** Each conversation has a file of one line that nobody appends to, so it can be replaced, and expires as a whole. */
export function openRawMemories(place: Folder, settings: NonNullable<Config["capture"]>, clock: Clock): RawMemories {
  const { enabled = true, retentionDays = 30, maxRawMemories = 100, captureContext = false } = settings;
  const held = new Map<string, StoredRawMemory>();
  let seen = new Map<string, Seen>();
  const pathOf = (name: string, dir = place.forReading()): string | undefined => dir && join(dir, "raw", name);

  function load(name: string): StoredRawMemory | undefined {
    const path = pathOf(name);
    if (!path) return held.get(name);
    const { events } = openEventLog<StoredRawMemory>({
      storage: fileLogStorage(path),
      format: "raw memory",
      version: 1,
      check: ({ task, conversation }) => (typeof task === "string" && conversation ? undefined : "no task"),
    }).read();
    return events.toSorted((a, b) => a.at.localeCompare(b.at)).at(-1);
  }

  /** A file is read again only when it has changed, since every new conversation looks at all of them. */
  function look(name: string): Seen {
    const path = pathOf(name);
    const stats = path ? statSync(path, { throwIfNoEntry: false }) : undefined;
    const stamp = stats && [stats.ino, stats.size, stats.ctimeMs].join();
    const known = seen.get(name);
    if (stamp && known?.stamp === stamp) return known;
    const entry = load(name);
    return { name, stamp, time: entry ? Date.parse(entry.at) : (stats?.mtimeMs ?? 0) };
  }

  /** Every file, newest first, and whether it is still to be kept. */
  function survey(): Array<{ name: string; kept: boolean }> {
    const dir = pathOf("");
    const names = dir ? (existsSync(dir) ? readdirSync(dir).filter((name) => NAME.test(name)) : []) : [...held.keys()];
    const oldest = clock().getTime() - retentionDays * DAY_MS;
    seen = new Map(names.map((name) => [name, look(name)]));
    return [...seen.values()]
      .sort((a, b) => b.time - a.time)
      .map(({ name, time }, rank) => ({ name, kept: time >= oldest && rank < maxRawMemories }));
  }

  function prune(): number {
    const doomed = survey().filter(({ kept }) => !kept);
    for (const { name } of doomed) {
      const path = pathOf(name);
      if (path) rmSync(path, { force: true });
      else held.delete(name);
    }
    return doomed.length;
  }

  return {
    prune,
    read: () =>
      survey()
        .flatMap(({ name, kept }) => (kept && load(name)) || [])
        .map(shown),
    write({ conversation, folder, userMessages, counts, lastReply = "" }) {
      if (!enabled) return undefined;
      const name = `${hashOf(conversation, 24)}.jsonl`;
      const path = pathOf(name, place.forWriting());
      const before = load(name);
      // A purge blanks the line. The conversation still holds those words, and must not write them again.
      const purged = before ? before.purged : (path && existsSync(path)) || undefined;
      const first = (): string => excerpt(userMessages.find((message) => excerpt(message)) ?? "");
      const entry: StoredRawMemory = {
        ...{ v: 1, id: newId(), at: clock().toISOString(), parents: [], type: "captured", conversation, folder },
        task: purged ? "" : before?.task || first(),
        counts: counts ?? {
          assistant: 0,
          tool: 0,
          ...before?.counts,
          user: Math.max(userMessages.length, before?.counts?.user ?? 0),
        },
        preview: captureContext && !purged ? excerpt(lastReply) : undefined,
        purged,
      };
      if (path) writeAtomically(path, `${JSON.stringify(entry)}\n`);
      else held.set(name, entry);
      if (!before) prune();
      return shown(entry);
    },
  };
}
