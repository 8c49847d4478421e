import type { Agent } from "../conversation/agent.ts";
import { noteMasks, ownWords, textForModel } from "../features/exit/exit.ts";
import type { Action } from "./actions.ts";

/** A lifecycle call's answer, with all that it has for the model masked. The standing prompt must keep its bytes. */
export function actionsForModel(agent: Pick<Agent, "libraries" | "state">, actions: readonly Action[]): Action[] {
  const masked = (text: string): string => textForModel(agent, text, ownWords(agent.libraries));
  return actions.map((action) => {
    if (action.type === "block") return { ...action, reason: masked(action.reason) };
    if (action.type === "cut") return { ...action, summary: masked(action.summary) };
    if (action.type === "append" && action.to === "model") return { ...action, text: masked(action.text) };
    if (action.type === "replace" && action.what === "result") noteMasks(agent, action.text);
    return action;
  });
}
