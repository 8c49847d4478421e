import type { Question } from "../features/memory/inbox.ts";
import type { PastResult } from "../features/output/kept-results.ts";

/** What a host should do. The harness never touches a transcript itself. */
export type Action =
  /** `system` is the standing prompt, which then stays as it is; `model` is a message; `user` is shown to the person only.
   * `undo` is the id of a memory that was saved unasked, for `harness.inbox.undo`. */
  | { type: "append"; to: "system" | "model" | "user"; text: string; undo?: string }
  /** Run this shell line in place of the call's own. Only read-only mode does this. */
  | { type: "replace"; what: "command"; command: string }
  /** Give the model this in place of the tool result with that id. */
  | { type: "replace"; what: "result"; id: string; text: string; capture?: string }
  /** Do not make the call, and tell the model why. */
  | { type: "block"; reason: string }
  /** Replace the transcript with this, and carry on. */
  | { type: "cut"; summary: string; handoff: string }
  /** Put this to the person if one is there, and give the answer to `harness.inbox.answer`. */
  | { type: "ask"; question: Question };

/** A conversation in which the agent has finished and waits for the user. */
export interface Finished {
  counts?: { user: number; assistant: number; tool: number };
  lastReply?: string;
  /** The user stopped it, or its model failed, so the work is not done. */
  interrupted?: boolean;
}

/** The end of one model reply and its tool calls. */
export interface TurnEnd {
  /** A percentage of the context window, or tokens and the window. Leave it out if unknown. */
  usage?: number | { tokens?: number | null; window?: number | null } | null;
  /** The results of this turn's other calls. A handoff carries them over the cut. */
  siblings?: readonly PastResult[];
  /** Present once the agent has finished and waits for the user. */
  finished?: Finished;
}

/** A message for the model, or no action if the text is empty. */
export function toModel(text: string | undefined): Action[] {
  return text ? [{ type: "append", to: "model", text }] : [];
}

/** A notice for the person, or no action if the text is empty. */
export function toUser(text: string | undefined): Action[] {
  return text ? [{ type: "append", to: "user", text }] : [];
}

/** The text that these actions append to one place, or "". */
export function textFor(actions: readonly Action[], to: "system" | "model" | "user"): string {
  return actions.flatMap((action) => (action.type === "append" && action.to === to ? action.text : [])).join("\n");
}
