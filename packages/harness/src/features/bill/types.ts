import type { Bounded } from "@x/core";
import type { Fill } from "./parts.ts";

/** Tokens as providers count them. `input` is what was neither read from the cache nor written to it. */
export interface Tokens {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** What some requests came to. */
export interface Spent {
  requests: number;
  tokens: Tokens;
  /** At list prices. It leaves out the `unpriced` requests, whose model is unknown. */
  dollars: number;
  unpriced: number;
  /** In plain input tokens, for every request. */
  cost: number;
}

/** One conversation's share of the bill, with its subagents'. */
export interface ConversationSpent extends Spent {
  id: string;
  host: string;
  /** The start of its first prompt, with secrets masked. */
  title: string;
  project: string;
  /** ISO times of its first and last requests. */
  startedAt: string;
  endedAt: string;
  /** The ids of its subagents, each of which has a timeline of its own. */
  subagents: string[];
}

/** A file or a tool, and what its text cost over every request that carried it. */
export interface Costly {
  name: string;
  /** How often it entered a context, and its tokens over all those times. */
  times: number;
  tokens: number;
  dollars: number;
}

/** A pause that outlasted the cache. `dollars` is what writing the context again cost beyond reading it. */
export interface CostlyPause {
  conversation: string;
  /** The ISO time at which it ended. */
  at: string;
  idleSeconds: number;
  tokens: number;
  dollars: number;
}

/** A change of habit or set-up, and the most that it would have saved. */
export interface Saving {
  kind: "pauses" | "long-cache" | "long-contexts" | "instructions" | "file" | "tool" | "polls" | "misses" | "standing";
  advice: string;
  dollars: number;
}

/** The bill, from the usage that hosts recorded in their transcripts. */
export interface Spending {
  total: Spent;
  /** Oldest first, by the local date. */
  days: Array<Spent & { day: string }>;
  /** These are dearest first. */
  models: Array<Spent & { model: string }>;
  projects: Array<Spent & { project: string }>;
  conversations: Bounded<ConversationSpent>;
  /** Dollars by what they paid for. They add up to the total. `aside` is such requests as keep a cache warm. */
  parts: Fill & { output: number; aside: number };
  costliest: { files: Costly[]; tools: Costly[]; instructions: Costly[]; pauses: CostlyPause[] };
  /** The three that would save most. They overlap, so they do not add up. */
  savings: Saving[];
  /** Requests that found under half of the one before in the cache, and what that cost beyond a hit. */
  cacheMisses: { requests: number; cost: number; dollars: number };
  /** Requests whose only calls were of Waymark's tools, and their whole cost. */
  ownRequests: { requests: number; cost: number; dollars: number };
  /** Models that have no price. The `prices` setting gives one. */
  unknownModels: string[];
  /** Where the bundled prices came from. */
  catalogue: string;
  /** Transcripts that could not be read. */
  problems: string[];
}

/** Which requests to count. */
export interface SpendingOptions {
  since?: Date;
  /** Every project's, and not only this repository's. */
  everywhere?: boolean;
  /** How many conversations to list, and of each thing that cost most. 20 by default. */
  limit?: number;
}

/** The same, from one of Waymark's own programs. */
export interface GatherOptions extends SpendingOptions {
  /** A file that helps to read transcripts when it is run as a thread. */
  threadProgram?: string;
}

/** What happened just before a request. `cold` is a cache lost to a pause, and `miss` one lost otherwise. */
export type TimelineMark = "cold" | "miss" | "stubs" | "fold" | "handoff" | "compaction";

/** One conversation's context over time. */
export interface Timeline {
  id: string;
  host: string;
  title: string;
  requests: Array<{
    /** ISO time. */
    at: string;
    model?: string;
    tokens: Tokens;
    /** Absent if its model is unknown. */
    dollars?: number;
    /** The tokens that it sent, by part. The provider counted their sum; the shares are estimates. */
    context: Fill;
    marks: TimelineMark[];
  }>;
}
