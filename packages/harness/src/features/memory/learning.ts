// Learning from what the user types, and keeping each conversation's raw memory.
import { clip, hashOf, oneLine, plural } from "@x/core/internal";
import type { ConversationSoFar, Memory, MemoryRecord, Outcome } from "@x/memory-governance";
import type { Agent } from "../../conversation/agent.ts";
import { forPerson, howTo } from "../for-person.ts";
import { type Question, questionsAbout } from "./inbox.ts";

const MESSAGES_TIMED = 100;

const hashOfMessage = (text: string): string => hashOf(text.trim(), 12);

const MAX_TO_CONFIRM = 20;

type Teller = Pick<Agent, "libraries" | "host" | "state" | "notify">;

const quoted = ({ claim }: Pick<MemoryRecord, "claim">): string => `"${clip(oneLine(claim), 160)}"`;

function describeWaiting({ libraries }: Pick<Agent, "libraries">, record: MemoryRecord): string {
  const how = howTo(libraries, "inbox");
  if (record.request) return `${quoted(record)} is still in force. To ${record.request.action} it, review it: ${how}`;
  return `To keep ${quoted(record)}, review it: ${how}`;
}

/**
 * Lets the person know of a claim that was saved unasked. If words of their own wait, or a request to take a record
 * away, they are asked when the agent has finished. With `atOnce`, a host with no dialogs tells them now.
 */
export async function tellPerson(agent: Teller, outcome: Outcome, atOnce = false): Promise<void> {
  const { record } = outcome;
  agent.host.report({ type: "proposal", record: record?.id, outcome: outcome.outcome });
  if (outcome.outcome === "saved") {
    const { renderOutcome } = await import("@x/memory-governance");
    agent.notify(renderOutcome(outcome, forPerson(agent.libraries)), record?.id);
  }
  if (outcome.outcome !== "waiting" || !record) return;
  const isTheirs = record.provenance.channel === "user" || record.evidence.some(({ kind }) => kind === "quote");
  if (!isTheirs && !record.request) return;
  if (atOnce && !agent.host.showsDialogs) agent.notify(describeWaiting(agent, record));
  else agent.state.add("toConfirm", [record.id], MAX_TO_CONFIRM);
}

/** The one question to put to the person about their own words. They are told of any others. */
export async function takeConfirmation(agent: Teller): Promise<Question | undefined> {
  const { toConfirm: ids = [] } = agent.state.read();
  if (ids.length === 0) return undefined;
  agent.state.set({ toConfirm: undefined });
  const [first, ...others] = await questionsAbout(agent.libraries, ids);
  if (first && !agent.host.showsDialogs) agent.notify(describeWaiting(agent, first.item));
  if (others.length > 0) {
    agent.notify(`${plural(others.length, "more rule")} of yours can be reviewed: ${howTo(agent.libraries, "inbox")}`);
  }
  return agent.host.showsDialogs ? first : undefined;
}

/** Takes back the rules that a typed message withdraws, and says whether there were any. */
async function takeBackFrom(agent: Teller, memory: Memory, text: string): Promise<boolean> {
  const latest = agent.state.read().told?.findLast((id) => id.startsWith("m"));
  const outcomes = memory.takeBack(text, { latest });
  for (const outcome of outcomes) {
    const { record } = outcome;
    if (!record) continue;
    if (outcome.outcome === "saved") agent.notify(`No longer in force: ${quoted(record)}`);
    else if (!record.request) agent.notify(`${quoted(record)} is still in force, since you chose to keep it before.`);
    else agent.notify(describeWaiting(agent, record));
    if (record.request && agent.host.showsDialogs) agent.state.add("toConfirm", [record.id], MAX_TO_CONFIRM);
  }
  return outcomes.length > 0;
}

/** Proposes each lasting rule in a message that a person has just typed. */
export async function learnFrom(agent: Teller & Pick<Agent, "task" | "memory">, text: string): Promise<void> {
  const at = agent.libraries.clock().toISOString();
  const memory = await agent.memory();
  const tookBack = await takeBackFrom(agent, memory, text);
  // "You can edit it from now on" ends a rule, and is no new one.
  const isOnlyThat = tookBack && !/[.!?\n]\s+\S/.test(text.trim());
  const outcomes = isOnlyThat ? [] : memory.learn(text, { conversation: agent.task, at });
  for (const outcome of outcomes) await tellPerson(agent, outcome, true);
  // The model has the rule in the message itself, so it need not be told.
  const saved = outcomes.flatMap(({ outcome, record }) => (outcome === "saved" && record ? [record.id] : []));
  agent.state.add("told", saved);
  agent.state.add("typedAt", [[hashOfMessage(text), at]], MESSAGES_TIMED);
}

/** A script's prompt may pass on anyone's text, so the rules in it only wait in the inbox, as nobody's word. */
export async function learnFromScript(
  { libraries, task }: Pick<Agent, "libraries" | "task">,
  text: string,
): Promise<void> {
  const { findRules } = await import("@x/memory-governance/internal");
  for (const { claim, kind, quote } of findRules(text)) {
    const memory = await libraries.memory();
    const evidence = [{ kind: "note" as const, excerpt: `A script's prompt said: ${quote}`, ref: task }];
    const source = { channel: "agent", conversation: task, waitsBecause: "no person typed it" } as const;
    memory.apply([{ action: "add", proposal: { claim, kind, evidence }, source }]);
  }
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
