// Learning from what the user types, and keeping each conversation's raw memory.
import { clip, hashOf, oneLine, plural } from "@x/core/internal";
import type { ConversationSoFar, Outcome } from "@x/memory-governance";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import { forPerson, ifCommand } from "../for-person.ts";
import { openInbox, type Question } from "./inbox.ts";

const MESSAGES_TIMED = 100;

const hashOfMessage = (text: string): string => hashOf(text.trim(), 12);

const inInbox = ({ libraries }: Pick<Agent, "libraries">): string =>
  ifCommand(libraries, ": waymark memory inbox", " in the memory inbox.");

/** Candidates in the user's own words, to ask about once the agent has finished. */
const toConfirm = perAgent<string[]>(() => []);

/** Lets the person know of a claim that was saved unasked, or of words of their own that wait. */
export async function tellPerson(
  agent: Pick<Agent, "libraries" | "host" | "state" | "notify">,
  outcome: Outcome,
): Promise<void> {
  const { record } = outcome;
  agent.host.report({ type: "proposal", record: record?.id, outcome: outcome.outcome });
  if (outcome.outcome === "saved") {
    const { renderOutcome } = await import("@x/memory-governance");
    agent.notify(renderOutcome(outcome, forPerson(agent.libraries)), record?.id);
  }
  if (outcome.outcome !== "waiting" || record?.provenance.channel !== "user") return;
  if (agent.host.staysRunning) toConfirm(agent).push(record.id);
  else agent.notify(`To keep "${clip(oneLine(record.claim), 160)}", review it${inInbox(agent)}`);
}

/** The one question to put to the person about their own words. They are told of any others. */
export async function takeConfirmation(
  agent: Pick<Agent, "libraries" | "state" | "notify">,
): Promise<Question | undefined> {
  const ids = toConfirm(agent).splice(0);
  if (ids.length === 0) return undefined;
  const { items } = await openInbox(agent.libraries).questions({ ids });
  const others = items.length - 1;
  if (others > 0) agent.notify(`${plural(others, "more rule")} of yours can be reviewed${inInbox(agent)}`);
  return items[0];
}

/** Proposes each lasting rule in a message that a person has just typed. */
export async function learnFrom(
  agent: Pick<Agent, "libraries" | "task" | "host" | "state" | "notify" | "memory">,
  text: string,
): Promise<void> {
  const at = agent.libraries.clock().toISOString();
  const memory = await agent.memory();
  const outcomes = memory.learn(text, { conversation: agent.task, at });
  for (const outcome of outcomes) await tellPerson(agent, outcome);
  // The model has the rule in the message itself, so it need not be told.
  const saved = outcomes.flatMap(({ outcome, record }) => (outcome === "saved" && record ? [record.id] : []));
  agent.state.add("told", saved);
  agent.state.add("typedAt", [[hashOfMessage(text), at]], MESSAGES_TIMED);
}

/**
 * When the user last typed any of these words, if that is known. It is not the time of the tool call, or a model could
 * bring back a rule that the user has undone since.
 */
export function whenSaid(
  { state }: Pick<Agent, "state">,
  messages: readonly string[],
  words: ReadonlyArray<string | undefined>,
): string | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const wanted = words.flatMap((text) => plain(text ?? "") || []);
  const message = messages.findLast((text) => wanted.some((part) => plain(text).includes(part)));
  const hash = message && hashOfMessage(message);
  const { typedAt = [] } = state.read();
  return typedAt.findLast(([known]) => known === hash)?.[1];
}

/** Keeps the conversation's raw memory up to date, and prunes and decays memory when that is due. */
export async function keepRawMemory(
  { id, isChild, libraries, userMessages }: Pick<Agent, "id" | "isChild" | "libraries" | "userMessages">,
  soFar: Pick<ConversationSoFar, "counts" | "lastReply">,
): Promise<void> {
  if (isChild || !libraries.has("memory")) return;
  const memory = await libraries.memory();
  memory.keepRawMemory({
    ...soFar,
    conversation: id,
    folder: libraries.workspace.cwd,
    userMessages: await userMessages(),
  });
  memory.tidy();
}
