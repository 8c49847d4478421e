import type { Agent } from "../conversation/agent.ts";
import { block } from "../features/block.ts";
import { followImplementation } from "../features/decisions.ts";
import { endReply } from "../features/gate/stops.ts";
import { learnWhenIdle } from "../features/learning/idle.ts";
import { keepRawMemory, takeConfirmation } from "../features/memory/learning.ts";
import { rulesSinceStart } from "../features/memory/relevant.ts";
import { tellOfFindings } from "../features/memory/waiting.ts";
import { sendNews } from "../features/sync.ts";
import { forgetContext, summaryOfCut } from "../features/task/cut.ts";
import { followPressure } from "../features/task/pressure.ts";
import { noteFinished } from "../features/task/requests.ts";
import { addToTranscript } from "../features/task/transcript.ts";
import { type Action, type Finished, type TurnEnd, toModel } from "./actions.ts";

async function cut(agent: Agent, handoff: string, { siblings = [] }: TurnEnd): Promise<Action[]> {
  agent.state.set({ pendingCut: undefined });
  const summary = await summaryOfCut(agent, handoff, siblings);
  await forgetContext(agent);
  const learnt = await agent.attempt(() => rulesSinceStart(agent));
  return [{ type: "cut", summary: [summary, learnt].filter(Boolean).join("\n"), handoff }];
}

async function underPressure(agent: Agent, { usage }: TurnEnd): Promise<Action[]> {
  if (usage === undefined || !agent.libraries.has("notebook")) return [];
  const advice = await followPressure(agent, usage);
  // A child can neither spawn nor hand off, which is all that the advice says.
  if (!advice || agent.isChild) return [];
  return toModel(await agent.charge("injected", block("pressure", advice)));
}

async function whenFinished(agent: Agent, finished: Finished): Promise<Action[]> {
  const { lastReply: text } = finished;
  if (text) await agent.attempt(() => addToTranscript(agent, { type: "assistant", text }));
  if (!finished.interrupted) await agent.attempt(() => noteFinished(agent, finished.lastReply));
  await agent.attempt(() => followImplementation(agent, { finished: true }));
  await agent.attempt(() => keepRawMemory(agent, finished));
  sendNews(agent);
  await agent.attempt(() => tellOfFindings(agent));
  learnWhenIdle(agent);
  const question = await takeConfirmation(agent);
  return question ? [{ type: "ask", question }] : [];
}

/** Makes a handoff's cut, or gives a pressure notice. Once the agent has finished, it asks about the user's own rules. */
export async function turnEnd(agent: Agent, turn: TurnEnd): Promise<Action[]> {
  endReply(agent);
  const { pendingCut } = agent.state.read();
  if (pendingCut) return cut(agent, pendingCut, turn);
  const actions = await underPressure(agent, turn);
  const { finished } = turn;
  return finished ? [...actions, ...(await whenFinished(agent, finished))] : actions;
}
