import type { Agent } from "../../conversation/agent.ts";
import { mayHold } from "../../libraries/stored.ts";
import { noteUse } from "./uses.ts";

/** The block of records that bear on a message and that this context lacks, or "". They are marked as told. */
export async function takeRelevant(
  { libraries, state, task }: Pick<Agent, "libraries" | "state" | "task">,
  message: string,
): Promise<string> {
  const memory = await libraries.memory();
  const { standing = [], told = [] } = state.read();
  const found = await memory.relevant(message, { exclude: [...standing, ...told], task });
  const ids = found.items.map(({ id }) => id);
  // A call made at the same time may have given them all already.
  const given = state.add("told", ids);
  await noteUse({ libraries }, "reminded", given);
  return given.length > 0 ? found.text : "";
}

const RULES = ["instruction", "correction", "preference"];

/** The rules that the standing prompt lacks because they were saved later, for a context that has lost its messages. */
export async function rulesSinceStart({ libraries, state }: Pick<Agent, "libraries" | "state">): Promise<string> {
  const { standing = [], startedAt } = state.read();
  if (!startedAt || !mayHold(libraries, "memory")) return "";
  const memory = await libraries.memory();
  const others = memory.list().items.filter(({ kind, updatedAt }) => updatedAt < startedAt || !RULES.includes(kind));
  const { text } = await memory.context({ exclude: [...standing, ...others.map(({ id }) => id)] });
  return text;
}
