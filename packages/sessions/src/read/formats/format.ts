import type { ToolCall } from "@x/core";
import type { TranscriptInfo } from "../../turn.ts";
import type { Ranges } from "../branches.ts";
import type { Json } from "../json.ts";
import type { Source } from "../source.ts";

/** What a reader carries from line to line. It is plain JSON, so that reading can stop and go on another day. */
export interface ReaderState {
  /** The name that the user gave the conversation. */
  name?: string;
  /** The id of the last entry, and whether any entry has followed a different one. */
  leaf?: string;
  branched?: true;
  /** Tool calls that wait for their results. `call` is empty for one of Waymark's own. */
  calls?: Array<{ id: string; call: string; offset: number }>;
  /** Hashes of coming user messages that no person typed. */
  untyped?: string[];
  /** A script gave the prompts. */
  scripted?: true;
  /** Tool calls are written as events, and not only as what the model was sent. */
  hasItems?: boolean;
  /** The turn under way, where a host names its model only once. */
  turn?: { id: string; model: string };
  /** The running total of tokens, where a host writes it again though no request was made. */
  total?: string;
  /** The last message, where a host writes each in two forms. */
  last?: { form: string; hash: string };
}

/** The most calls or marks that a state holds. Older ones never got their answer. */
export const MAX_WAITING = 128;

/** What a provider counted for one request. `input` is what was neither read from the cache nor written to it. */
export interface RecordedUsage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour, at a higher price. */
  longWrite?: number;
  output: number;
  /** What the host itself said that it cost. */
  dollars?: number;
  model?: string;
  /** Names the request. A fork or a resume that repeats it gives the same key. */
  key?: string;
}

/** Something that Waymark did to a context. `present` says only that it was there. */
export type WaymarkMark = "present" | "stubs" | "fold" | "handoff";

/** Something that a line says happened. Its text is exact: nothing is masked or shortened. */
export type TranscriptEvent = {
  id?: string;
  /**
   * A transcript holds two things that mostly overlap: the `conversation`, which is searched, and the `context` that
   * the model was sent, which is replayed. This marks an event that is part of just one.
   */
  only?: "conversation" | "context";
  /** It was carried over from the context before. */
  isCopy?: boolean;
} & (
  | { type: "user"; text: string; typed: boolean }
  /** Parts with the same `key` are one reply. Without a key, parts that follow each other are. */
  | { type: "reply"; text?: string; thinking?: string; calls?: ToolCall[]; key?: string }
  /**
   * Of the latest reply. The first count stands, unless a later one `replaces` it. A request that is `aside` has no
   * reply in this context, as when the host warms the cache.
   */
  | { type: "usage"; usage: RecordedUsage; replaces?: boolean; aside?: boolean }
  /** About the next request, or about the latest if it was written down `afterwards`. */
  | { type: "mark"; mark: WaymarkMark; afterwards?: boolean }
  | ResultEvent
  | { type: "compaction" }
);

export interface ResultEvent {
  type: "result";
  callId: string;
  text: string;
  /** The tool's own output, where `text` has more around it. */
  output?: string;
  exitCode?: number;
  /** What the line itself says of the call, for when no earlier line did. */
  call?: ToolCall;
}

/** One host's transcript format. Search, replay and the hooks all read through it. */
export interface Format {
  /** Recognises the first line. */
  header(entry: Json, file: string): Omit<TranscriptInfo, "file"> | undefined;
  /** Whether this is bookkeeping that the host may write before the line that `header` takes. */
  precedesHeader?(entry: Json): boolean;
  /** What a line says. Unknown entries say nothing. */
  read(entry: Json, state: ReaderState): TranscriptEvent[];
  /**
   * Lets the bill pass over a long line without parsing it. From the line's `head`, it gives the call whose result the
   * line holds, with that result's size; `"bulk"` if the line says nothing; or nothing if it must be parsed.
   */
  skim?(head: string, line: Buffer): { callId: string; size: number } | "bulk" | undefined;
  /** No two requests have the same key, even in unrelated conversations. */
  hasUniqueKeys?: boolean;
  /** The parts of the file that the user went back from, if the host keeps branches. */
  abandoned?(source: Source): Ranges;
}
