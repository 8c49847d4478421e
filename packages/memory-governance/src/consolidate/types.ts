import type { Withdrawal } from "../english/withdrawals.ts";
import type { Proposal } from "../record/record.ts";
import type { Outcome } from "../review/outcome.ts";
import type { Step } from "../review/plan.ts";

/** One message of a past conversation, without anything that memory itself supplied. */
export interface PastTurn {
  /** Its place in the conversation: from 1, and larger for each later turn. */
  line: number;
  role: string;
  /** A person typed it. Nothing else is ever taken as the user's words. */
  typed: boolean;
  /** It may have come from a script, so a rule in it waits for review. */
  mayBeScripted?: boolean;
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
  /** It may leave out the turns of other roles than `roles`, to save time. */
  turns(roles?: ReadonlyArray<"user" | "assistant">): Iterable<PastTurn> | AsyncIterable<PastTurn>;
}

/** Options of `consolidate`. */
export interface ConsolidateOptions {
  /** In the order in which the model should get them: the most recent first, as a rule. */
  conversations: readonly PastConversation[];
  /** A model. Without one, only the rules that users stated are found. */
  complete?: (prompt: string, options: { signal: AbortSignal }) => Promise<string>;
  /** Makes the plan and writes nothing. The model is still called. */
  dryRun?: boolean;
  /** Ends the run with the signal's reason. What earlier calls found is kept, and the next run goes on from there. */
  signal?: AbortSignal;
  /** 8 by default. */
  maxCalls?: number;
  /** Asked before each call. `false` ends the run as `maxCalls` does. `toSpare` small calls should still fit after it. */
  mayCall?(prompt: string, toSpare: number): boolean;
  /** Makes no call at all, not even for records, unless something new was typed. */
  needsTyping?: boolean;
  /** About how many bytes of conversation go in one call: 48,000 by default. */
  batchBytes?: number;
  /** Called after each call, with the count of conversations that the model has read. */
  onRead?(progress: { done: number; total: number }): void;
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
  /** The ids of those that wait. */
  unread: string[];
  calls: number;
  /** The model's claims that were malformed, or whose quotation is not in the conversation. */
  unsupported: number;
  /** Why it stopped early. What it had found by then is in the plan. */
  stopped?: "calls" | "time" | "model";
  problems: string[];
}

/** What a consolidation with a model would send. Sorting its findings takes about one more small call. */
export interface ConsolidationEstimate {
  /** Those in which something new was typed. */
  conversations: number;
  /** Those that lack words for when they apply. */
  records: number;
  calls: number;
  bytes: number;
}

/** Words of one message. `pasted` is text that the user's message only quotes. */
export interface Quotation {
  conversation: string;
  turn: PastTurn;
  quote: string;
  speaker: "user" | "pasted" | "agent";
}

/** Something that a conversation says. */
export type Finding = Quotation &
  (
    | { says: "claim"; content: Proposal; by: "rules" | "model"; replaces?: string }
    /** That a record no longer holds: the one named, or those that `withdrawal` describes. */
    | { says: "withdrawal"; record?: string; withdrawal?: Withdrawal }
  );
