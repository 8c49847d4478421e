// An SDK owns the history and hands all of it over before each request. What Waymark adds or cuts is laid over that.
import { hashOf, type ToolRequest } from "@x/core/internal";
import type { AssistantTurn, ToolTurn, UserTurn } from "@x/handoff";

/** What one of an SDK's messages holds. One message may hold several results. */
export type PlainMessage =
  | Pick<UserTurn, "role" | "text">
  | (Pick<AssistantTurn, "role" | "text" | "thinking"> & { calls?: readonly ToolRequest[] })
  | Pick<ToolTurn, "role" | "text" | "callId" | "images">;

/** How to read and write the messages of one SDK. */
export interface MessageFormat<M> {
  /** Nothing for a message that is not the user's, the model's or a tool's. */
  read(message: M): PlainMessage[];
  /** A copy in which the results of these calls are these texts. */
  withResults(message: M, texts: ReadonlyMap<string, string>): M;
  userMessage(text: string): M;
}

/** Plain JSON. Places are counts of the SDK's own messages. */
export interface Overlay {
  /** How many messages have been dealt with, and a hash of the last. */
  seen: number;
  last?: string;
  /** A message of ours after that many of theirs. */
  added: Array<[after: number, text: string]>;
  /** Their messages before this are no longer sent. */
  cutAt: number;
}

export const emptyOverlay = (): Overlay => ({ seen: 0, added: [], cutAt: 0 });

/** Text and call ids alone count, since an SDK may reshape the rest between runs. */
export function fingerprint(plain: readonly PlainMessage[] = []): string {
  return hashOf(plain.map((message) => (message.role === "tool" ? message.callId : message.text)).join("\n"), 12);
}

/** The messages to send, each with an id that lasts. */
export function laidOver<M>(
  messages: readonly M[],
  { added, cutAt }: Overlay,
  format: MessageFormat<M>,
): Array<{ id: string; message: M; isOurs: boolean }> {
  const ours = new Map(added);
  const laid = [];
  for (let at = cutAt; at <= messages.length; at++) {
    const text = ours.get(at);
    if (text) laid.push({ id: `added ${at}`, message: format.userMessage(text), isOurs: true });
    if (at < messages.length) laid.push({ id: String(at), message: messages[at] as M, isOurs: false });
  }
  return laid;
}
