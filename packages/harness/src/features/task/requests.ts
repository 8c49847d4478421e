// What the user asked for, which every context that did not see it is given: after a cut, and in a child.
import type { Handoff, UserRequest } from "@x/handoff";
import type { Agent } from "../../conversation/agent.ts";
import { purgedText } from "../memory/purged.ts";
import { keepResult } from "../output/kept-results.ts";

/** Whoever has a task. A command has no conversation, and so only the first two. */
export type TaskHolder = Pick<Agent, "libraries" | "task"> & Partial<Pick<Agent, "state" | "host" | "taskMessages">>;

/** The handoff that this task last saved or went on from. */
export async function lastHandoff({ libraries, task, state, host }: TaskHolder): Promise<Handoff | undefined> {
  const handoffs = await libraries.handoffs();
  // State in a host's own history follows its branches and forks, which a task's name does not.
  const known = state?.read().handoff;
  if (host?.keepsState) return known ? handoffs.list().find(({ id }) => id === known) : undefined;
  return handoffs.list().find((handoff) => handoff.task === task || handoff.resumedBy.includes(task));
}

/** The user's requests through the whole chain of handoffs. `more` are messages that the host does not have. */
export async function requestsOf(
  holder: TaskHolder,
  previous: Handoff | undefined,
  more: readonly string[] = [],
): Promise<UserRequest[]> {
  const { recordRequests } = await import("@x/handoff");
  // The host still has a message whose words were purged during this conversation.
  const { redact } = await purgedText(holder.libraries, holder.state?.read().startedAt);
  const messages = [...((await holder.taskMessages?.()) ?? []).map(redact), ...more];
  const released: UserRequest[] = previous?.request ? [{ text: previous.request, task: previous.task }] : [];
  const inherited = (previous?.requests ?? released).map((request) => ({
    ...request,
    finished: request.finished || previous?.finished,
  }));
  return recordRequests({ task: holder.task, messages, inherited, answered: holder.state?.read().answered });
}

/** The record as a block, or "" if the user has asked for nothing. What does not fit is kept, and the block says where. */
export async function requestsBlock(holder: TaskHolder, lead = ""): Promise<string> {
  const { libraries } = holder;
  if (!libraries.has("notebook")) return "";
  const { renderAllRequests, renderRequests } = await import("@x/handoff");
  const requests = await requestsOf(holder, await lastHandoff(holder));
  let { text, whole } = renderRequests(requests);
  if (!whole) {
    const all = { label: "the user's requests", text: renderAllRequests(requests) };
    const capture = await keepResult(libraries, all).catch(() => undefined);
    text = renderRequests(requests, { more: capture && `waymark_output with id ${capture} has them all` }).text;
  }
  return text && `<waymark-task>\n${lead}${text}\n</waymark-task>`;
}

/** Notes that the agent has done what was asked. A reply that ends in a question has not. */
export async function noteFinished(
  agent: TaskHolder & Pick<Agent, "state" | "taskMessages" | "isChild">,
  lastReply = "",
): Promise<void> {
  if (agent.isChild || !agent.libraries.has("notebook") || /\?\W*$/.test(lastReply.slice(-20))) return;
  const messages = await agent.taskMessages();
  agent.state.set({ answered: messages.length });
  const handoff = await lastHandoff(agent);
  // One that was only saved still waits for whoever goes on with it.
  if (!handoff?.resumedBy.includes(agent.task)) return;
  const handoffs = await agent.libraries.handoffs();
  handoffs.finish(handoff.id, agent.task);
}
