import { join } from "node:path";
import {
  currentBranch,
  DAY_MS,
  defaultBranch,
  type EventLog,
  fileLogStorage,
  type LogStorage,
  memoryLogStorage,
  newId,
  openBranches,
  openEventLog,
  resolveId,
  stateLogStorage,
} from "@x/core/internal";
import { openUseLog, type UseLog } from "../enforce/uses.ts";
import { advise } from "../hints.ts";
import { openRawMemories, type RawMemories } from "../learn/raw-memories.ts";
import type { MemoryOptions } from "../options.ts";
import { createSearchIndex, type SearchIndex } from "../recall/search-index.ts";
import type { MemoryRecord } from "../record/record.ts";
import { markBranch, onPresentBranch } from "./branches.ts";
import { type Change, eventFault, type MemoryEvent } from "./events.ts";
import { foldRecord } from "./fold.ts";
import { type Notes, openNotes } from "./notes.ts";

/** A folder on disk, if there is one. Asking `forReading` never gives a repository an id. */
export interface Folder {
  forReading(): string | undefined;
  forWriting(): string | undefined;
}

/** The project's log or the global one, with the folder that its projections go in. */
export interface MemoryLog extends Folder {
  log: EventLog<MemoryEvent>;
}

/** All that is stored under one id. */
export interface Entry {
  ledger: MemoryLog;
  events: MemoryEvent[];
  record: MemoryRecord | undefined;
  /** The `claimKey` of the record, once it has been needed. */
  key?: string;
}

/** The folded logs. Every reader sees what other processes have appended. */
export interface Store {
  options: MemoryOptions;
  project: MemoryLog;
  global: MemoryLog;
  notes: Notes;
  uses: UseLog;
  raw: RawMemories;
  /** How far consolidation has read, for a memory that has no folder. */
  unfiledProgress: LogStorage;
  /** The projections that were last seen to be up to date, by path. */
  drawn: Map<string, { records: readonly MemoryRecord[]; stamp: string }>;
  now(): Date;
  branch(): string | undefined;
  onDefaultBranch(): boolean;
  entries(): ReadonlyMap<string, Entry>;
  /** In the order of the logs. The same list is returned until one of them changes. */
  records(): readonly MemoryRecord[];
  /** The record or note that an id, or the start of one, names. */
  find(id: string): MemoryRecord;
  /** The index of records, brought up to date. Notes have no place in it, since they expire by the clock. */
  index(): SearchIndex;
  append(changes: readonly Change[]): void;
}

const EXPIRY_DAYS = 14;
/** Findings take turns in the inbox, and one may recur only weeks later. */
const FINDING_EXPIRY_DAYS = 90;

/** Whether a candidate goes away if nobody reviews it. */
export function canExpire({ status, provenance }: MemoryRecord): boolean {
  return status === "candidate" && ["agent", "consolidation"].includes(provenance.channel);
}

/** A record as it stands at `now`: a machine's proposal expires whether or not a prune has said so yet. */
export function asOf(record: MemoryRecord, now: Date): MemoryRecord {
  if (!canExpire(record)) return record;
  const { deferredUntil, createdAt } = record;
  const days = record.provenance.channel === "consolidation" ? FINDING_EXPIRY_DAYS : EXPIRY_DAYS;
  const expired = Date.parse(deferredUntil ?? createdAt) + days * DAY_MS <= now.getTime();
  return expired ? { ...record, status: "expired" } : record;
}

function openLogs({
  workspace,
  dir,
  globalDir,
  storage,
  clock,
}: MemoryOptions): [project: MemoryLog, global: MemoryLog] {
  const open = (custom: LogStorage | undefined, folder: string | undefined): MemoryLog => ({
    forReading: () => folder,
    forWriting: () => folder,
    log: openEventLog<MemoryEvent>({
      storage: custom ?? (folder ? fileLogStorage(join(folder, "events.jsonl")) : memoryLogStorage()),
      format: "memory",
      version: 1,
      check: eventFault,
      clock,
    }),
  });
  const global = open(
    storage?.global,
    globalDir ?? (workspace ? join(workspace.home, "memory") : dir && join(dir, "global")),
  );
  if (dir || !workspace) return [open(storage?.project, dir), global];
  const forWriting = (): string => join(workspace.stateDir, "memory");
  const { log } = open(storage?.project ?? stateLogStorage(workspace, "memory/events.jsonl"), undefined);
  return [{ log, forWriting, forReading: () => (workspace.identified ? forWriting() : undefined) }, global];
}

function headsOf(events: readonly MemoryEvent[]): string[] {
  const followed = new Set(events.flatMap(({ parents }) => parents));
  return events.map(({ id }) => id).filter((id) => !followed.has(id));
}

export function openStore(options: MemoryOptions): Store {
  const { workspace, branches, noteDays = 3, clock: now = () => new Date() } = options;
  const [project, global] = openLogs(options);
  const notes = openNotes(project, noteDays, now);
  const index = createSearchIndex();
  const cursors = [global, project].map((ledger) => ({ ledger, generation: -1, count: 0 }));
  let entries = new Map<string, Entry>();
  let records: MemoryRecord[] = [];
  // A caller that names the branches itself gets them by name alone.
  const gitBranches = openBranches(branches ? undefined : workspace);
  const onBranches = new Set<Entry>();
  let branchStamp: string | undefined;

  function fold(entry: Entry): void {
    const record = foldRecord(entry.events);
    if (record?.scope.level === "branch") onBranches.add(entry);
    entry.record = record && onPresentBranch(record, gitBranches);
    entry.key = undefined;
  }

  /** The entries that must be folded again, since a branch may have been renamed or deleted. */
  function unsettled(): Iterable<Entry> {
    const last = branchStamp;
    branchStamp = onBranches.size > 0 ? gitBranches.stamp() : undefined;
    return branchStamp === last ? [] : onBranches;
  }

  function catchUp(): Map<string, Entry> {
    const logs = cursors.map((cursor) => ({ cursor, ...cursor.ledger.log.read() }));
    const restart = logs.some(({ cursor, generation }) => cursor.generation !== generation);
    if (restart) {
      entries = new Map();
      onBranches.clear();
    }
    const touched = new Set<Entry>(unsettled());
    for (const { cursor, events, generation } of logs) {
      for (const event of events.slice(restart ? 0 : cursor.count)) {
        const entry = entries.get(event.record) ?? {
          ledger: cursor.ledger,
          events: [],
          record: undefined,
          key: undefined,
        };
        entry.events.push(event);
        entries.set(event.record, entry);
        touched.add(entry);
      }
      Object.assign(cursor, { generation, count: events.length });
    }
    for (const entry of touched) fold(entry);
    if (restart || touched.size > 0) records = [...entries.values()].flatMap(({ record }) => record ?? []);
    return entries;
  }

  function currentRecords(): MemoryRecord[] {
    catchUp();
    return records;
  }

  const branch = (): string | undefined => (branches ? branches().current : currentBranch(workspace?.git));

  return {
    options,
    project,
    global,
    notes,
    uses: openUseLog(project, now),
    raw: openRawMemories(project, options.capture ?? {}, now),
    unfiledProgress: memoryLogStorage(),
    drawn: new Map(),
    now,
    branch,
    onDefaultBranch: () => branch() === (branches ? branches().default : defaultBranch(workspace?.git)),
    entries: catchUp,
    records: currentRecords,
    find(given) {
      const whole = catchUp().get(given)?.record;
      if (whole) return asOf(whole, now());
      const all = new Map([...records, ...notes.read()].map((record) => [record.id, record]));
      const hint = advise({ kind: "memory.list" });
      return asOf(all.get(resolveId(given, all.keys(), "memory", hint)) as MemoryRecord, now());
    },
    index() {
      index.update(currentRecords());
      return index;
    },
    append(changes) {
      catchUp();
      const latest = new Map<string, { ledger: MemoryLog; parents: string[] }>();
      const drafts = changes.map((change) => {
        const entry = entries.get(change.record);
        const isGlobal = change.type === "created" && change.content.scope.level === "global";
        const { ledger, parents } = latest.get(change.record) ?? {
          ledger: entry?.ledger ?? (isGlobal ? global : project),
          parents: headsOf(entry?.events ?? []),
        };
        const id = newId();
        latest.set(change.record, { ledger, parents: [id] });
        return { ledger, draft: { ...markBranch(change, gitBranches), id, parents } };
      });
      // The log of the first change goes first, so that a record is written before the one it replaces is retired.
      for (const ledger of new Set(drafts.map((item) => item.ledger))) {
        ledger.log.append(...drafts.filter((item) => item.ledger === ledger).map(({ draft }) => draft));
      }
    },
  };
}
