import type { Action } from "./actions.ts";
import { learnFrom } from "./learn.ts";
import type { Session } from "./session.ts";

/** A message in the user's role. `typed` says that a person typed it, and not an extension, a hook or a parent agent. */
export interface UserMessage {
  text: string;
  typed: boolean;
}

/** Learns the rules that a person states, and gives the memory that bears on the message and that this context lacks. */
export async function userMessage(session: Session, { text, typed }: UserMessage): Promise<Action[]> {
  const isTheirs = typed && !session.options.child;
  if (isTheirs) session.live.typed.push(text);
  if (!session.wiring.has("memory")) return [];
  if (isTheirs) await learnFrom(session, text);
  const { standing = [], told = [] } = session.state();
  const found = await (await session.wiring.memory()).relevant(text, {
    exclude: [...standing, ...told],
    task: session.task,
  });
  if (!found.text) return [];
  session.update({ told: [...told, ...found.items.map(({ id }) => id)] });
  return [{ type: "append", to: "model", text: await session.charge("injected", found.text) }];
}
