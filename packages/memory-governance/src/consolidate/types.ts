import type { Kind } from "../record/record.ts";
import type { Outcome } from "../review/outcome.ts";
import type { Step } from "../review/plan.ts";

/** One message of a past conversation, without anything that memory itself supplied. */
export interface PastTurn {
  /** Its place in the conversation: from 1, and larger for each later turn. */
  line: number;
  role: string;
  /** A person typed it. Nothing else is ever taken as the user's words. */
  typed: boolean;
  text: string;
  /** ISO time. */
  timestamp: string;
}

/** A conversation to learn from. */
export interface PastConversation {
  id: string;
  /** Any number that rises when it grows, such as its count of turns. */
  size: number;
  /** Oldest first. It is called only if there is something new to read. */
  turns(): Iterable<PastTurn> | AsyncIterable<PastTurn>;
}

/** Options of `consolidate`. */
export interface ConsolidateOptions {
  /** In the order in which the model should get them: the most recent first, as a rule. */
  conversations: readonly PastConversation[];
  /** A model. Without one, only the rules that users stated are found. */
  complete?: (prompt: string, options: { signal: AbortSignal }) => Promise<string>;
  /** Makes the plan and writes nothing. The model is still called. */
  dryRun?: boolean;
  /** Ends the run with the signal's reason, and with nothing written. */
  signal?: AbortSignal;
  /** 8 by default. */
  maxCalls?: number;
  /** For the whole run: two minutes by default. */
  timeoutMs?: number;
}

/** What a consolidation did, or would do. */
export interface Consolidation {
  dryRun: boolean;
  /** The plan, which `apply` takes. */
  steps: Step[];
  /** One for each step. */
  outcomes: Outcome[];
  /** How many had something new, how many had not, and how many wait for the next run. */
  conversations: { read: number; unchanged: number; left: number };
  calls: number;
  /** The model's claims that were malformed, or whose quotation is not in the conversation. */
  unsupported: number;
  /** Why it stopped early. What it had found by then is in the plan. */
  stopped?: "calls" | "time" | "model";
  problems: string[];
}

/** Something that a conversation says, with its words. */
export type Finding = { conversation: string; quote: string; turn: PastTurn } & (
  | { says: "claim"; claim: string; kind?: Kind; by: "rules" | "model" }
  /** That a record no longer holds: the one named, or those about `subject`. */
  | { says: "withdrawal"; record?: string; subject?: string }
);
