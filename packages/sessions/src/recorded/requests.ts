// The requests that a transcript records, with the size of what entered the context before each. Results are the bulk
// of a transcript, and only their size matters here, so long ones are not parsed.
import type { ToolCall } from "@x/core";
import type { ReaderState, RecordedUsage, TranscriptEvent, WaymarkMark } from "../read/formats/format.ts";
import { FORMATS } from "../read/formats/index.ts";
import { parseLine, stringOf } from "../read/json.ts";
import { linesFrom, shouldParse } from "../read/lines.ts";
import { withSource } from "../read/source.ts";
import type { TranscriptInfo } from "../turn.ts";

/** Something that entered the context. `size` is in characters, and is rough. */
export interface Arrival {
  role: "user" | "assistant" | "tool";
  size: number;
  /** The call that a result answers. */
  call?: ToolCall;
}

/** One request that was paid for, on any branch. */
export interface RecordedRequest {
  /** In milliseconds. */
  at: number;
  usage: RecordedUsage;
  /** It is the first after a compaction. */
  compacted: boolean;
  /** Its reply is no part of this context. */
  aside: boolean;
  marks: WaymarkMark[];
  /** What is new in the context since the request before. */
  arrivals: Arrival[];
  /** The calls of its reply. */
  calls: ToolCall[];
}

const LONG_LINE_BYTES = 1500;
const HEAD_BYTES = 600;

function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  let size = 0;
  for (const each of Array.isArray(value) ? value : Object.values(value)) size += sizeOf(each);
  return size;
}

function createCollector(): { requests: RecordedRequest[]; add(event: TranscriptEvent, at: number): void } & {
  addResult(callId: string, size: number): void;
} {
  const requests: RecordedRequest[] = [];
  const byKey = new Map<string, RecordedRequest>();
  const calls = new Map<string, ToolCall>();
  const nothingNew = (): Pick<RecordedRequest, "compacted" | "marks" | "arrivals"> => ({
    compacted: false,
    marks: [],
    arrivals: [],
  });
  let waiting = nothingNew();
  /** The latest reply, and what came before it. Its usage may be written before its results or after them. */
  let reply: { key?: string; arrival: Arrival; before: typeof waiting; calls: ToolCall[]; isPaid: boolean } | undefined;

  function addReply(event: TranscriptEvent & { type: "reply" }): void {
    const size = sizeOf([event.text, event.thinking, event.calls?.map(({ args }) => args)]);
    for (const call of event.calls ?? []) calls.set(call.id, call);
    if (event.isCopy) {
      waiting.arrivals.push({ role: "assistant", size });
      return;
    }
    const goesOn = event.key ? reply?.key === event.key : waiting.arrivals.at(-1) === reply?.arrival;
    if (!reply || !goesOn) {
      // What came before a reply with no usage is carried to the next request that has some.
      const unpaid = reply && !reply.isPaid ? reply.before : nothingNew();
      const before = {
        compacted: unpaid.compacted || waiting.compacted,
        marks: unpaid.marks.concat(waiting.marks),
        arrivals: unpaid.arrivals,
      };
      for (const arrival of waiting.arrivals) before.arrivals.push(arrival);
      reply = { key: event.key, arrival: { role: "assistant", size: 0 }, before, calls: [], isPaid: false };
      waiting = { ...nothingNew(), arrivals: [reply.arrival] };
    }
    reply.arrival.size += size;
    reply.calls.push(...(event.calls ?? []));
  }

  function addUsage({ usage, replaces, aside }: TranscriptEvent & { type: "usage" }, at: number): void {
    if (usage.input + usage.cacheRead + usage.cacheWrite + usage.output === 0) return;
    const known = usage.key ? byKey.get(usage.key) : reply?.isPaid && requests.at(-1);
    if (known) {
      if (replaces) known.usage = usage;
      return;
    }
    const answered = aside || reply?.isPaid ? undefined : reply;
    const request = {
      at,
      usage,
      aside: !answered,
      calls: answered?.calls ?? [],
      ...(answered?.before ?? nothingNew()),
    };
    if (answered) answered.isPaid = true;
    if (usage.key) byKey.set(usage.key, request);
    requests.push(request);
  }

  function addResult(callId: string, size: number): void {
    waiting.arrivals.push({ role: "tool", size, call: calls.get(callId) });
  }

  function add(event: TranscriptEvent, at: number): void {
    if (event.type === "reply") addReply(event);
    if (event.type === "usage") addUsage(event, at);
    if (event.type === "result") addResult(event.callId, event.text.length);
    if (event.type === "user" && event.text) waiting.arrivals.push({ role: "user", size: event.text.length });
    if (event.type === "mark") ((event.afterwards && requests.at(-1)) || waiting).marks.push(event.mark);
    if (event.type === "compaction") waiting = { ...nothingNew(), compacted: true };
  }

  return { requests, add, addResult };
}

/** Every request in a transcript, once each, its first prompt, and how many lines are not JSON. */
export function readRequests(info: TranscriptInfo): {
  requests: RecordedRequest[];
  firstPrompt: string;
  skipped: number;
} {
  const format = FORMATS[info.host];
  const state: ReaderState = {};
  const { requests, add, addResult } = createCollector();
  let at = Date.parse(info.startedAt);
  let firstPrompt = "";
  let skipped = 0;
  withSource(info.file, (source) => {
    for (const line of linesFrom(source, 0)) {
      const { bytes } = line;
      const isLong = bytes && bytes.length > LONG_LINE_BYTES;
      const skimmed = isLong && format.skim?.(bytes.toString("latin1", 0, HEAD_BYTES), bytes);
      if (skimmed && skimmed !== "bulk") addResult(skimmed.callId, skimmed.size);
      if (skimmed) continue;
      const entry = parseLine(bytes);
      if (!entry && shouldParse(line)) skipped += 1;
      if (!entry) continue;
      at = Date.parse(stringOf(entry.timestamp)) || at;
      for (const event of format.read(entry, state)) {
        if (event.type === "user" && event.only !== "context") firstPrompt ||= event.text;
        if (event.only !== "conversation") add(event, at);
      }
    }
  });
  return { requests, firstPrompt, skipped };
}

/**
 * Makes a function that says whether a request has been met before, as one that a fork or a resume repeats has. Give
 * it the transcripts oldest first. In most formats, keys are unique only within a family.
 */
export function createRepeatCheck(): (
  info: Pick<TranscriptInfo, "id" | "host" | "parent">,
) => (key?: string) => boolean {
  const families = new Map<string, Set<string>>();
  return ({ id, host, parent }) => {
    const names = FORMATS[host].hasUniqueKeys ? [host] : [id, parent ?? id];
    const met = names.map((name) => families.get(name)).find(Boolean) ?? new Set<string>();
    for (const name of names) families.set(name, met);
    return (key) => {
      if (!key) return false;
      const { size } = met;
      return met.add(key).size === size;
    };
  };
}
