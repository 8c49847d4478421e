import { describeError } from "@x/core";
import type { HistoryMessage, UserTurn } from "@x/handoff";
import type { Agent } from "../conversation/agent.ts";
import { type PrepareOptions, prepareHistory } from "../features/history/prepare.ts";
import type { Action } from "./actions.ts";

/** What `prepare` answers. */
export interface Prepared<M extends HistoryMessage = HistoryMessage> {
  /**
   * The history to send. Match it to yours by `id`: a folded turn lacks some messages, and has a new one in the user's
   * role. A message that is not changed is the very object that was given.
   */
  messages: Array<M | UserTurn>;
  /** Notices for the person, and a `replace` for each stub that is new, for a host that stores its edits. */
  actions: Action[];
}

/** Gives the history to send. After any fault, that is the history as it came. */
export async function prepare<M extends HistoryMessage>(
  agent: Agent,
  given: readonly M[],
  options: PrepareOptions,
): Promise<Prepared<M>> {
  try {
    const { messages, added } = await prepareHistory(agent, given, options);
    return { messages, actions: added.map((stub) => ({ type: "replace", what: "result", ...stub })) };
  } catch (error) {
    agent.notify(`The history was sent as it is. ${describeError(error)}`);
    return { messages: given as M[], actions: [] };
  }
}
