import { type Bounded, bound, byteLength, clip, escapeOwnTags, fitLines, plural, WaymarkError } from "@x/core/internal";
import { type Rule, ruleOf } from "../enforce/rules.ts";
import { withoutOurBlocks } from "../learn/injected.ts";
import { isLive, type MemoryRecord } from "../record/record.ts";
import { holdsOn } from "../record/scope.ts";
import { renderRecordLine } from "../render/lines.ts";
import { alreadyReadTest } from "../review/instructions.ts";
import type { Store } from "../store/store.ts";
import { type Activity, failureLines, type Triggered, triggeredBy } from "./activity.ts";
import { stronglyMatching } from "./evidence.ts";
import { isTiedTo } from "./filters.ts";
import { byImportance, topicsOf } from "./importance.ts";
import { type CheckedRecord, checked } from "./recall.ts";
import { createSearchIndex } from "./search-index.ts";

/** A tagged, escaped block for a prompt, with the records in it. `text` is empty if there is nothing to say. */
export interface MemoryBlock extends Bounded<CheckedRecord> {
  text: string;
}

/** Options of `context`. */
export interface ContextOptions {
  /** In bytes, from 256 to 25,000. By default the memory's `contextBudget`. */
  budget?: number;
  /** Adds this task's daily notes. They change as the task goes on, so leave this out of a standing prompt. */
  task?: string;
  /** The ids of records that this context has already been given. */
  exclude?: Iterable<string>;
}

/** Options of `relevant`. */
export interface RelevantOptions extends ContextOptions {
  /** 3 by default. */
  limit?: number;
}

const MAX_BYTES = 25_000;
const MAX_ENTRIES = 194;
const TAG = "waymark-memory";
const SLASH_COMMAND = /^\s*\/[\w:-]+(?=\s|$)/;
/** Output is full of names that nobody chose, so it must share more with a record than a request does. */
const ERROR_MARGIN = 0.5;

interface Frame {
  intro: string;
  budget: number;
  /** Records that are left out whatever the room. */
  onDemand?: readonly MemoryRecord[];
  /** The closing lines, given the records that were left out. They must fit in `room` bytes. */
  outro(left: readonly MemoryRecord[], room: number): string[];
}

async function fill(
  store: Store,
  records: readonly MemoryRecord[],
  { intro, budget, onDemand = [], outro }: Frame,
): Promise<MemoryBlock> {
  if (!(budget >= 256)) throw new WaymarkError("usage", "The budget must be 256 bytes or more.");
  if (records.length + onDemand.length === 0) return { text: "", items: [], omitted: 0 };
  const size = Math.min(budget, MAX_BYTES);
  const head = [`<${TAG}>`, intro];
  const room = size - byteLength(`${head.join("\n")}\n</${TAG}>\n`);
  const lines: string[] = [];
  const items: CheckedRecord[] = [];
  let used = 0;
  const round = {};
  for (const record of records.slice(0, MAX_ENTRIES)) {
    const item = await checked(store, record, round);
    const line = `- ${escapeOwnTags(renderRecordLine(item))}`;
    // A claim is never cut, since half a rule can say the opposite. One that would crowd out the rest is left to recall.
    if (byteLength(line) > room / 2 && records.length > 1) continue;
    if (used > room) break;
    used += byteLength(line) + 1;
    lines.push(line);
    items.push(item);
  }
  const reserve = Math.min(400, Math.max(64, Math.floor(size / 8)));
  const isWhole = items.length === records.length && used <= room && onDemand.length === 0;
  const kept = fitLines(lines, isWhole ? room : room - reserve).items;
  const shown = items.slice(0, kept.length);
  const ids = new Set(shown.map(({ id }) => id));
  const left = [...records.filter(({ id }) => !ids.has(id)), ...onDemand];
  const tail = left.length > 0 ? outro(left, reserve - 2) : [];
  return { text: [...head, ...kept, ...tail, `</${TAG}>`].join("\n"), items: shown, omitted: left.length };
}

function topicIndex(left: readonly MemoryRecord[], room: number): string[] {
  const count = `${plural(left.length, "more record")} omitted. Recall by words, or "topic:NAME".`;
  const topics = topicsOf(left).map(([topic, size]) => `${escapeOwnTags(clip(topic, 120))} (${size}),`);
  const { items, omitted } = fitLines(topics, room - byteLength(count) - 24);
  if (items.length === 0) return [count];
  return [count, `Topics: ${items.join(" ")}${omitted ? ` ${omitted} more` : ""}`.replace(/,$/, "")];
}

const inForceCache = /* @__PURE__ */ new WeakMap<
  readonly MemoryRecord[],
  { branch?: string; records: MemoryRecord[]; rules?: Rule[] }
>();

/** The gate asks for these before every call, so they are kept until a record or the branch changes. */
function forBranch(store: Store): { records: MemoryRecord[]; rules?: Rule[] } {
  const all = store.records();
  const branch = store.branch();
  const cached = inForceCache.get(all);
  if (cached && cached.branch === branch) return cached;
  const found = { branch, records: all.filter((record) => isLive(record) && holdsOn(record.scope, branch)) };
  inForceCache.set(all, found);
  return found;
}

const inForce = (store: Store): MemoryRecord[] => forBranch(store).records;

/** The records in force that stop something. */
export function rulesInForce(store: Store): readonly Rule[] {
  const found = forBranch(store);
  found.rules ??= found.records.flatMap((record) => ruleOf(record) ?? []);
  return found.rules;
}

const isNoteOf = (task: string | undefined, note: MemoryRecord): boolean =>
  task !== undefined && note.provenance.conversation === task;

/** What is filed under a topic is read on demand. A rule is not, since nobody knows to ask for it. */
const isOnDemand = ({ topic, kind }: MemoryRecord): boolean =>
  topic !== "general" && kind !== "instruction" && kind !== "correction" && kind !== "preference";

export function buildContext(store: Store, { budget, task, exclude }: ContextOptions): Promise<MemoryBlock> {
  const given = new Set(exclude);
  const notes = task === undefined ? [] : store.notes.read().filter((note) => isNoteOf(task, note));
  const isRead = alreadyReadTest(store.options);
  const records = inForce(store).filter((record) => !given.has(record.id) && !isRead(record));
  const standing = byImportance(records.filter((record) => !isOnDemand(record)));
  return fill(store, [...notes.toReversed().slice(0, 10), ...standing, ...notes.toReversed().slice(10)], {
    intro:
      "Remembered from earlier work. The user's present words come first. Check a marked entry before you rely on it.",
    budget: budget ?? store.options.contextBudget ?? 4096,
    onDemand: records.filter(isOnDemand),
    outro: topicIndex,
  });
}

/** The records in force, and a task's notes, that a text plainly bears on. */
function bearingOn(store: Store, text: string, task: string | undefined, margin?: number): MemoryRecord[] {
  const records = inForce(store);
  const notes = task === undefined ? [] : store.notes.read().filter((note) => isNoteOf(task, note));
  if (records.length + notes.length === 0) return [];
  const noteIndex = createSearchIndex();
  noteIndex.update(notes);
  const given = new Set([...records, ...notes]);
  const pool = { indexes: [store.index(), noteIndex], size: given.size, has: (one: MemoryRecord) => given.has(one) };
  return stronglyMatching(text, pool, margin);
}

export async function findRelevant(store: Store, prompt: string, options: RelevantOptions): Promise<MemoryBlock> {
  const { budget = 1536, limit = 3, task } = options;
  const told = new Set(options.exclude);
  const request = withoutOurBlocks(prompt).replace(SLASH_COMMAND, "");
  const isRead = alreadyReadTest(store.options);
  const records = bearingOn(store, request, task).filter((record) => !told.has(record.id) && !isRead(record));
  const { items, omitted } = bound(records, limit);
  const block = await fill(store, items, {
    intro: "Remembered from earlier work, and perhaps relevant to this request.",
    budget,
    outro: (left) => [`${plural(left.length + omitted, "more record")} omitted; recall finds them.`],
  });
  return { ...block, omitted: block.omitted + omitted };
}

/** The records in force that are tied to a file. Anchors are not checked, so that this is cheap on every read. */
export function rulesFor(store: Store, file: string): MemoryRecord[] {
  return byImportance(inForce(store).filter((record) => isTiedTo(record, file)));
}

/** The records that an activity brings up: prohibitions first, and then by importance. An error brings up one at most. */
export function findTriggered(store: Store, activity: Activity): Triggered[] {
  const found = new Map(triggeredBy(inForce(store), activity).map((one) => [one.record, one]));
  const ranked = byImportance([...found.keys()]).flatMap((record) => found.get(record) ?? []);
  const [lesson] = activity.error ? bearingOn(store, failureLines(activity.error), undefined, ERROR_MARGIN) : [];
  if (lesson && !found.has(lesson)) ranked.unshift({ record: lesson, forbids: false });
  const isRead = alreadyReadTest(store.options);
  return ranked.filter(({ record }) => !isRead(record)).sort((a, b) => Number(b.forbids) - Number(a.forbids));
}
