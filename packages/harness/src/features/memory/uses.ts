import type { UseKind } from "@x/memory-governance";
import type { Agent } from "../../conversation/agent.ts";

/** Counts a stop or a reminder for each record. A count that cannot be stored must not cost the stop or the reminder. */
export async function noteUse(
  { libraries }: Pick<Agent, "libraries">,
  kind: UseKind,
  ids: readonly string[],
): Promise<void> {
  if (ids.length === 0) return;
  const memory = await libraries.memory();
  try {
    memory.noteUse(kind, ids);
  } catch {
    // The next write of a record reports a store that cannot be written.
  }
}
