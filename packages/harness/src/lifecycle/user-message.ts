import type { Agent } from "../conversation/agent.ts";
import { endReply } from "../features/gate/stops.ts";
import { stopWaiting } from "../features/learning/idle.ts";
import { learnFrom, learnFromScript } from "../features/memory/learning.ts";
import { takeRelevant } from "../features/memory/relevant.ts";
import { addToTranscript } from "../features/task/transcript.ts";
import { type Action, toModel } from "./actions.ts";

/** A message in the user's role. `typed` says that a person typed it, and not an extension, a hook or a parent agent. */
export interface UserMessage {
  text: string;
  typed: boolean;
  /** It is the prompt of a run with no person at a terminal. The rules in it wait in the inbox. */
  scripted?: boolean;
}

/** Learns the rules that a person states, and gives the memory that bears on the message and that this context lacks. */
export async function userMessage(agent: Agent, { text, typed, scripted }: UserMessage): Promise<Action[]> {
  endReply(agent);
  stopWaiting(agent);
  const isFromPerson = typed && !agent.isChild;
  if (isFromPerson) {
    agent.addUserMessage(text);
    await agent.attempt(() => addToTranscript(agent, { type: "user", text }));
  }
  if (!agent.libraries.has("memory")) return [];
  if (isFromPerson) await agent.attempt(() => learnFrom(agent, text));
  else if (scripted && !agent.isChild) await agent.attempt(() => learnFromScript(agent, text));
  return toModel(await agent.charge("injected", await takeRelevant(agent, text)));
}
