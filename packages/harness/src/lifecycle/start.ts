import { formatAge, PURGED } from "@x/core/internal";
import { type Agent, perAgent } from "../conversation/agent.ts";
import { offerImport } from "../features/memory/import-offer.ts";
import { purgedText } from "../features/memory/purged.ts";
import { rulesSinceStart } from "../features/memory/relevant.ts";
import { tellOfFindings, tellOfShared } from "../features/memory/waiting.ts";
import { standingPrompt } from "../features/standing.ts";
import { fetchNews } from "../features/sync.ts";
import { forgetContext } from "../features/task/cut.ts";
import { handoffOnOffer, resumeHandoff } from "../features/task/handoffs.ts";
import { notebookIndex, recap } from "../features/task/recap.ts";
import { requestsBlock } from "../features/task/requests.ts";
import { whereWeStopped } from "../features/task/where-we-stopped.ts";
import { tellOfCopy } from "../features/upkeep/copy.ts";
import { type Action, toModel } from "./actions.ts";

/** How a conversation begins. */
export interface Start {
  resumed?: boolean;
  /** The standing prompt that a reopened conversation was given before. */
  standing?: string;
  /** Tells a new conversation where the last one on this branch stopped, and which checks still fail. */
  recap?: boolean;
  /** Ends the wait for a shared store. The conversation then starts with what is here. */
  signal?: AbortSignal;
  /** The caller has just synced, so the store is not asked again. */
  synced?: boolean;
}

/** A conversation's tools. */
interface Toolset {
  lean: boolean;
  /** All that it can call. */
  names: readonly string[];
  /** What the model is sent. */
  definitions(): unknown;
}

const standingOf = perAgent<{ text?: Promise<string>; synced?: Promise<unknown>; purges?: number }>(() => ({}));

async function makeStanding(agent: Agent, { lean, names, definitions }: Toolset): Promise<string> {
  const text = await standingPrompt(agent, names, lean);
  await agent.attempt(async () => {
    if (!agent.host.defersTools) await agent.charge("tools", JSON.stringify(definitions()));
    await agent.charge("injected", text);
  });
  return text;
}

/** The standing prompt stays the same through a conversation, unless a claim in it is purged. */
async function standingText(agent: Agent, given: string | undefined, toolset: Toolset): Promise<string> {
  const kept = standingOf(agent);
  const isUsable = given !== undefined && !given.includes(PURGED);
  kept.text ??= isUsable ? Promise.resolve(given) : makeStanding(agent, toolset);
  const text = await kept.text;
  const purged = await purgedText(agent.libraries);
  const purges = purged.fingerprints.length;
  if (purges !== kept.purges && purged.holds(text)) kept.text = makeStanding(agent, toolset);
  kept.purges = purges;
  return kept.text;
}

async function resumeOffer(agent: Agent): Promise<string> {
  if (!agent.libraries.has("notebook") || agent.isChild) return "";
  const handoff = await handoffOnOffer(agent);
  if (!handoff) return "";
  const age = formatAge(handoff.at, agent.libraries.clock());
  const how = `waymark_handoff with resume "${handoff.id.slice(0, 8)}"`;
  return `<waymark-resume>A handoff was saved here ${age}. If the user wants to go on with it, call ${how}.</waymark-resume>`;
}

/** A child that our spawn tool started has the task in its prompt. One that the host started has the user's messages. */
async function childsTask(agent: Agent): Promise<string> {
  const messages = await agent.taskMessages();
  return messages.length > 0 ? requestsBlock(agent) : "";
}

/** One message from these parts. A part that fails is left out, and the person is told. */
async function messageOf(agent: Agent, parts: Array<(agent: Agent) => Promise<string>>): Promise<Action[]> {
  const texts: string[] = [];
  for (const part of parts) {
    const text = await agent.attempt(() => part(agent));
    if (text) texts.push(text);
  }
  return toModel(await agent.charge("injected", texts.join("\n")));
}

/** The standing prompt, which is made once; then for a new conversation a handoff on offer, and for others where it stood. */
export async function start(agent: Agent, event: Start, toolset: Toolset): Promise<Action[]> {
  const kept = standingOf(agent);
  const isFirstCall = kept.synced === undefined;
  if (isFirstCall) kept.synced = Promise.resolve(event.synced || fetchNews(agent, event.signal).catch(() => {}));
  await kept.synced;
  if (!agent.state.read().startedAt) agent.state.set({ startedAt: agent.libraries.clock().toISOString() });
  const text = await standingText(agent, event.standing, toolset);
  const standing: Action[] = text ? [{ type: "append", to: "system", text }] : [];

  const isReloaded = event.standing !== undefined && !event.resumed;
  if (!isFirstCall || isReloaded) return standing;
  if (!agent.isChild) tellOfCopy(agent.libraries, agent.notify);
  await agent.attempt(() => offerImport(agent));
  await agent.attempt(() => tellOfShared(agent));
  await agent.attempt(() => tellOfFindings(agent));
  if (agent.isChild) return [...standing, ...(await messageOf(agent, [childsTask, notebookIndex, recap]))];
  if (event.resumed) return [...standing, ...(await messageOf(agent, [notebookIndex, recap]))];
  return [...standing, ...(await messageOf(agent, event.recap ? [whereWeStopped, resumeOffer] : [resumeOffer]))];
}

async function waitingHandoff({ libraries, task, isChild }: Agent): Promise<string | undefined> {
  if (!libraries.has("notebook") || isChild) return undefined;
  const handoffs = await libraries.handoffs();
  return handoffs.pending(task)?.id;
}

/** What must survive a cut that the host made: a handoff that waited for it, or else the task, the page index and the recap. */
export async function contextCut(agent: Agent): Promise<Action[]> {
  await forgetContext(agent);
  const waiting = await agent.attempt(() => waitingHandoff(agent));
  if (!waiting) return messageOf(agent, [requestsBlock, notebookIndex, recap, rulesSinceStart]);
  return messageOf(agent, [async () => (await resumeHandoff(agent, waiting)).text, rulesSinceStart]);
}
