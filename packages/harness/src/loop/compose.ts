// The way back from what `prepare` gives to an SDK's own messages.
import type { HistoryMessage } from "@x/handoff";
import type { MessageFormat } from "./format.ts";

/** A message on its way to the model, and what `prepare` was given for it. A system message has no `turns`. */
export interface Outgoing<M> {
  message: M;
  turns: readonly HistoryMessage[];
  /** Texts to send in place of its results, by the id of their turn, unless they become stubs. */
  texts?: ReadonlyMap<string, string>;
}

export const hasReasoning = (turn: HistoryMessage): boolean => turn.role === "assistant" && Boolean(turn.thinking);

/** This runs over the whole history at each request, where `flatMap` is several times slower than a loop. */
export function turnsIn(outgoing: ReadonlyArray<Outgoing<unknown>>): HistoryMessage[] {
  const all: HistoryMessage[] = [];
  for (const { turns } of outgoing) for (const turn of turns) all.push(turn);
  return all;
}

/** The message, given those of its turns that are to be sent. */
function rebuilt<M>({ message, turns, texts }: Outgoing<M>, kept: HistoryMessage[], format: MessageFormat<M>): M[] {
  if (!texts && turns.every((turn, at) => turn === kept[at])) return [message];
  const results = kept.filter((turn) => turn.role === "tool");
  // Some SDKs put a user's words into the message that holds the results of the turn before.
  if (results.length === 0) {
    return turns.some(({ role }) => role === "tool") ? kept.map(({ text }) => format.userMessage(text)) : [message];
  }

  const byCall = new Map<string, string>();
  const stubs = new Set<string>();
  for (const result of results) {
    // A format finds a result by its call's id, so two with one id stay as they are.
    if (results.some((other) => other !== result && other.callId === result.callId)) continue;
    const isStub = !turns.includes(result);
    const text = isStub ? result.text : texts?.get(result.id);
    if (text !== undefined) byCall.set(result.callId, text);
    if (isStub) stubs.add(result.callId);
  }
  return [byCall.size > 0 ? format.withResults(message, byCall, stubs) : message];
}

/**
 * The messages to send. `prepared` is matched to `outgoing` by id: it may have stubs, lack some turns or their
 * reasoning, and have new ones in the user's role. System messages are always sent, and keep their place.
 */
export function compose<M>(
  outgoing: ReadonlyArray<Outgoing<M>>,
  prepared: readonly HistoryMessage[],
  format: MessageFormat<M>,
): M[] {
  let given: Set<string> | undefined;
  const messages: M[] = [];
  let next = 0;
  // Some SDKs have several messages for one reply, and those that follow its reasoning refer to it.
  let replyLostReasoning = false;

  function sendNewTurns(): void {
    if (next === prepared.length) return;
    given ??= new Set(turnsIn(outgoing).map(({ id }) => id));
    for (let turn = prepared[next]; turn && !given.has(turn.id); turn = prepared[++next]) {
      messages.push(format.userMessage(turn.text));
    }
  }

  for (const item of outgoing) {
    if (item.turns.length === 0) {
      messages.push(item.message);
      continue;
    }
    const kept: HistoryMessage[] = [];
    for (const { id } of item.turns) {
      if (prepared[next]?.id !== id) sendNewTurns();
      if (prepared[next]?.id === id) kept.push(prepared[next++] as HistoryMessage);
    }
    if (item.turns[0]?.role !== "assistant") replyLostReasoning = false;
    else if (item.turns.some(hasReasoning)) replyLostReasoning = !kept.some(hasReasoning);
    if (kept.length === 0) continue;
    for (const message of rebuilt(item, kept, format)) {
      const sent = replyLostReasoning && format.withoutReasoning ? format.withoutReasoning(message) : message;
      if (sent !== undefined) messages.push(sent);
    }
  }
  sendNewTurns();
  return messages;
}
