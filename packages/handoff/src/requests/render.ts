// A record of requests within a bound. What began the work, what was said last and the constraints come before all else.
import { byteLength, oneLine, plural } from "@x/core/internal";
import { defuse } from "../defuse.ts";
import type { UserRequest } from "./record.ts";
import { constraintsIn, kindOfMessage, type MessageKind } from "./wording.ts";

/** Options of `renderRequests`. */
export interface RenderRequestsOptions {
  /** 4,096 by default. */
  budget?: number;
  /** Says where the whole record is, if some of it is left out. */
  more?: string;
}

/** A message, and how much of it is shown: its start, and any constraints that stand after that. */
interface Entry {
  number: number;
  text: string;
  kind: MessageKind;
  finished: boolean;
  shown: number;
  constraints: string[];
}

const FRAME_BYTES = 480;
const GLIMPSE = 240;
/** A longer message is mostly pasted, and its "must" and "never" are less often the user's own. */
const TYPED_LENGTH = 1500;

function lineOf({ number, text, shown, constraints }: Entry): string {
  const start = text.slice(0, shown).replace(/[\ud800-\udbff]$/, "");
  const later = constraints.filter((sentence) => !start.includes(sentence));
  if (shown === 0 && later.length === 0) return "";
  const parts =
    shown >= text.length ? [text] : [`${start} […]`.trimStart(), ...later.map((sentence) => `${sentence} […]`)];
  return `${number}. ${parts.join(" ").replaceAll("\n", "\n   ")}\n`;
}

function fill(entries: readonly Entry[], budget: number): void {
  let room = budget;
  function tryChange(entry: Entry, change: Partial<Entry>): boolean {
    const growth = byteLength(lineOf({ ...entry, ...change })) - byteLength(lineOf(entry));
    if (growth > room) return false;
    room -= growth;
    Object.assign(entry, change);
    return true;
  }
  function show(entry: Entry | undefined, length: number): void {
    let shown = Math.floor(Math.min(length, entry?.text.length ?? 0));
    while (entry && shown > entry.shown && !tryChange(entry, { shown }) && shown > GLIMPSE)
      shown = Math.floor(shown * 0.8);
  }
  function showConstraints(some: readonly Entry[]): void {
    for (const entry of some) {
      for (const sentence of constraintsIn(entry.text)) {
        if (room > 0) tryChange(entry, { constraints: [...entry.constraints, sentence] });
      }
    }
  }

  const spoken = entries.filter(({ kind }) => kind === "request" || kind === "question");
  const open = spoken.filter(({ finished }) => !finished);
  const current = open.length > 0 ? open : spoken;
  const requests = current.filter(({ kind }) => kind === "request");
  const first = requests[0] ?? current[0];
  const newestFirst = spoken.toReversed();
  show(first, budget * 0.3);
  show(requests.at(-1), budget * 0.2);
  showConstraints(newestFirst.filter(({ text }) => text.length <= TYPED_LENGTH));
  for (const entry of requests.toReversed()) show(entry, GLIMPSE);
  // The last message may be unanswered, and a question before the first request may be what the work is about.
  for (const entry of [entries.at(-1), current.at(-1), current[0]]) show(entry, GLIMPSE);
  showConstraints(newestFirst.filter(({ text }) => text.length > TYPED_LENGTH));
  for (const entry of [first, ...requests.toReversed()]) show(entry, room + (entry?.shown ?? 0));
  for (const entry of newestFirst) show(entry, entry.finished && open.length > 0 ? GLIMPSE : room + entry.shown);
}

/** The user's requests as sections for an agent that did not see them. `whole` is false if anything that matters is cut. */
export function renderRequests(
  requests: readonly UserRequest[],
  options: RenderRequestsOptions = {},
): { text: string; whole: boolean } {
  const entries = requests.map(({ text, finished = false }, at): Entry => {
    return { number: at + 1, text: defuse(text), kind: kindOfMessage(text), finished, shown: 0, constraints: [] };
  });
  // A go-ahead after a handoff of finished work takes that work up again.
  const firstOpen = entries.findIndex(({ finished, kind }) => !finished && kind !== "courtesy");
  const takenUp =
    entries[firstOpen]?.kind === "go-ahead" && entries.slice(0, firstOpen).findLast(({ kind }) => kind === "request");
  if (takenUp) takenUp.finished = false;
  fill(entries, (options.budget ?? 4096) - FRAME_BYTES);

  const section = (title: string, finished: boolean): string => {
    const lines = entries.filter((entry) => entry.finished === finished).map(lineOf);
    return lines.some(Boolean) ? `## ${title}\n${lines.join("")}` : "";
  };
  const cut = entries.filter(
    ({ kind, shown, text }) => (kind === "request" || kind === "question") && shown < text.length,
  );
  const absent = cut.filter((entry) => !lineOf(entry)).length;
  const counts = [
    absent > 0 && `${plural(absent, "message")} left out`,
    cut.length > absent && `${cut.length - absent} cut short`,
  ];
  const note =
    cut.length > 0 ? `[${[counts.filter(Boolean).join(", "), options.more].filter(Boolean).join("; ")}]` : "";
  const text = [
    section("Finished requests: do not do them again, but keep to their constraints", true),
    section("The user's requests, word for word. Later ones change earlier ones, and earlier ones may be done", false),
    note,
  ];
  return { text: text.join("").trimEnd(), whole: cut.length === 0 };
}

/** Every request in full, numbered as `renderRequests` numbers them. */
export function renderAllRequests(requests: readonly UserRequest[]): string {
  return requests.map(({ text }, at) => `${at + 1}. ${text}`).join("\n");
}

/** What was asked, in a line for each request. */
export function summariseRequests(messages: readonly string[], limit: number): { items: string[]; omitted: number } {
  const asked = messages.filter((text) => kindOfMessage(text) === "request");
  const all = (asked.length > 0 ? asked : messages).map(oneLine);
  const items = all.length > limit ? [...all.slice(0, 1), ...all.slice(1 - limit)] : all;
  return { items, omitted: all.length - items.length };
}
