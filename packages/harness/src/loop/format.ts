import type { ToolRequest } from "@x/core";
import type { AssistantTurn, ToolTurn, UserTurn } from "@x/handoff";

/** A tool's result, as the model would be sent it. */
export type PlainResult = Pick<ToolTurn, "role" | "text" | "callId" | "images" | "isError" | "holdsMore">;

/** A model's reply, or a part of one. */
export interface PlainReply extends Pick<AssistantTurn, "role" | "text" | "thinking" | "isSigned" | "holdsMore"> {
  calls?: readonly ToolRequest[];
}

/** A message in the user's role. */
export interface PlainRequest extends Pick<UserTurn, "role" | "text"> {
  /** It has an image or a file, which a handoff cannot quote. */
  hasAttachment?: boolean;
}

/** What one of an SDK's messages holds. One message may hold several results. */
export type PlainMessage = PlainRequest | PlainReply | PlainResult;

/** How to read and write the messages of one SDK. */
export interface MessageFormat<M> {
  /** Nothing for a system message. Such a message is always sent, after a cut too. */
  read(message: M): PlainMessage[];
  /**
   * A copy in which the results of these calls have these texts. An error should stay an error. A result keeps its
   * images, unless its call is among the `stubs`, whose images have been saved.
   */
  withResults(message: M, texts: ReadonlyMap<string, string>, stubs: ReadonlySet<string>): M;
  userMessage(text: string): M;
  /**
   * A copy of a reply without its reasoning, or `undefined` if nothing else is left of it. Without this, a history that
   * has reasoning is not folded.
   */
  withoutReasoning?(message: M): M | undefined;
}
