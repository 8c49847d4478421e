import type { ToolDeclaration } from "@x/core/hosts";
import type { ConversationOptions } from "../conversation/options.ts";
import type { PrepareOptions } from "../features/history/prepare.ts";
import type { InboxVerdict, Question } from "../features/memory/inbox.ts";

/** Options of `harness.loop`. */
export interface LoopOptions
  extends Pick<ConversationOptions, "task" | "toolset" | "child" | "runChild" | "confirm" | "capabilities">,
    Pick<PrepareOptions, "window" | "cache" | "protect" | "bindsThinking" | "dollarsPerMillion"> {
  /** With an id, a later loop goes on where this one stopped, in any process that has the same home. */
  id?: string;
  /** Every message in the user's role is a person's own typing, so a rule in one can be saved without review. */
  typed?: boolean;
  /** What your tools do, by name: a kind, or a function from the arguments to what the call does and which paths it touches. */
  kinds?: Readonly<Record<string, ToolDeclaration>>;
  readOnly?: boolean;
  /** Shows text to your person. By default it goes nowhere. `undo` is for `harness.inbox.undo`. */
  onNotice?(text: string, about: { undo?: string }): void;
  /** Asks your person whether to keep a rule of theirs. Without an answer it waits in the inbox. */
  onQuestion?(question: Question): InboxVerdict | undefined | Promise<InboxVerdict | undefined>;
}
