import { clip, hashOf, oneLine } from "@x/core";
import type { Outcome } from "@x/memory-governance";
import type { TurnEnd } from "./actions.ts";
import { aside } from "./aside.ts";
import type { Session } from "./session.ts";

const MAX_HEARD = 100;

const hashOfMessage = (text: string): string => hashOf(text.trim(), 12);

/** Lets the person know of a claim that was saved unasked, or of words of their own that wait. */
export async function tellPerson({ live, options }: Session, outcome: Outcome): Promise<void> {
  const { record } = outcome;
  if (outcome.outcome === "saved") live.notices.push((await import("@x/memory-governance")).renderOutcome(outcome));
  if (outcome.outcome !== "waiting" || record?.provenance.channel !== "user") return;
  // Such a host's process is gone before the agent settles, so there is nobody left to ask.
  if (options.persist)
    live.notices.push(`To keep "${clip(oneLine(record.claim), 160)}", review it: waymark memory inbox`);
  else live.toConfirm.push(record.id);
}

/** Proposes each lasting rule in a message that a person has just typed. */
export function learnFrom(session: Session, text: string): Promise<void> {
  return aside(session, async () => {
    const at = session.wiring.clock().toISOString();
    const outcomes = (await session.memory()).learn(text, { conversation: session.task, at });
    for (const outcome of outcomes) await tellPerson(session, outcome);
    const { heard = [], told = [] } = session.state();
    // The model has the rule in the message itself, so it need not be told.
    const saved = outcomes.flatMap(({ outcome, record }) => (outcome === "saved" && record ? [record.id] : []));
    session.update({ heard: [...heard.slice(1 - MAX_HEARD), [hashOfMessage(text), at]], told: [...told, ...saved] });
  });
}

/**
 * When the user last typed any of these words, if that is known. It is not the time of the tool call, or a model could
 * bring back a rule that the user has undone since.
 */
export function whenSaid(
  session: Session,
  messages: readonly string[],
  words: ReadonlyArray<string | undefined>,
): string | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const wanted = words.flatMap((text) => plain(text ?? "") || []);
  const message = messages.findLast((text) => wanted.some((part) => plain(text).includes(part)));
  const hash = message && hashOfMessage(message);
  return session.state().heard?.findLast(([known]) => known === hash)?.[1];
}

/** Keeps the conversation's raw memory up to date, and prunes and decays memory when that is due. */
export async function captureTurn(session: Session, settled: NonNullable<TurnEnd["settled"]>): Promise<void> {
  const { wiring, options } = session;
  if (options.child || !wiring.has("memory")) return;
  await aside(session, async () => {
    const memory = await wiring.memory();
    const userMessages = await session.userMessages();
    memory.capture({ ...settled, conversation: options.id, folder: wiring.workspace.cwd, userMessages });
    memory.tidy();
  });
}
