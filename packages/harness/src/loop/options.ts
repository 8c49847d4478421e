import type { ToolDeclaration } from "@x/core/hosts";
import type { ConversationOptions } from "../conversation/options.ts";
import type { PrepareOptions } from "../features/history/prepare.ts";
import type { InboxVerdict, Question } from "../features/memory/inbox.ts";

type OfConversation = "task" | "toolset" | "omitTools" | "child" | "runChild" | "confirm" | "capabilities" | "onEvent";

/** Options of `harness.loop`. */
export interface LoopOptions
  extends Pick<ConversationOptions, OfConversation>,
    Pick<PrepareOptions, "window" | "cache" | "protect" | "bindsThinking" | "dollarsPerMillion"> {
  /** With an id, a later loop goes on where this one stopped, in any process that has the same home or the same `sync`. */
  id?: string;
  /** Every message in the user's role is a person's own typing, so a rule in one can be saved without review. */
  typed?: boolean;
  /** What your tools do, by name: a kind, or a function from the arguments to what the call does and which paths it touches. */
  kinds?: Readonly<Record<string, ToolDeclaration>>;
  readOnly?: boolean;
  /** Your history holds whole results, and `beforeRequest` digests them. Use `admit` with this, in place of `runTool`. */
  wholeResults?: boolean;
  /** Shows text to your person. By default it goes nowhere. `undo` is for `harness.inbox.undo`. */
  onNotice?(text: string, about: { undo?: string }): void;
  /** Asks your person whether to keep a rule of theirs. Without an answer it waits in the inbox. */
  onQuestion?(question: Question): InboxVerdict | undefined | Promise<InboxVerdict | undefined>;
}

/** What is known of the request that is about to be sent. */
export interface RequestFacts {
  /** The model's id. Without it, no result that comes before reasoning is edited, since some providers reject that. */
  model?: string;
  /** The names of the tools on offer, if some may be left out. Without `waymark_output`, no result is shortened. */
  tools?: readonly string[];
  /** Ends the wait for a shared store, by throwing its reason. */
  signal?: AbortSignal;
}
