import type { Agent } from "../../conversation/agent.ts";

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
  return state.add("told", ids).length > 0 ? found.text : "";
}
