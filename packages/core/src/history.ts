// A conversation's messages, in one shape for every host.
import type { ToolCall } from "./tool-call.ts";

/** A message in the user's role. `typed` says that a person typed it. */
export interface UserTurn {
  id: string;
  role: "user";
  text: string;
  typed?: boolean;
}

/** A model's reply. */
export interface AssistantTurn {
  id: string;
  role: "assistant";
  text: string;
  /** Its reasoning. Give any text, such as a space, for reasoning that is encrypted. */
  thinking?: string;
  /** Its reasoning has a signature of Anthropic's. */
  isSigned?: boolean;
  calls?: readonly ToolCall[];
  /** It holds more than is given here, such as the result of a provider's own tool, so it is not folded. */
  holdsMore?: boolean;
}

/** A tool's result. */
export interface ToolTurn {
  id: string;
  role: "tool";
  callId: string;
  text: string;
  exitCode?: number | null;
  /** The call failed, or was refused. */
  isError?: boolean;
  /** `data` is base64. */
  images?: ReadonlyArray<{ data: string; mimeType: string }>;
  /** It holds more than its text and `images`, such as a PDF, so it is not folded. */
  holdsMore?: boolean;
  /** The capture that has all of it, if there is one. */
  capture?: string;
}

/** One message of a conversation. Each has an id of its own, which stays the same from request to request. */
export type HistoryMessage = UserTurn | AssistantTurn | ToolTurn;
