import type { Accepted } from "@x/decisions";
import type { Wiring } from "../libraries.ts";

/** Decisions have no inbox, so two that disagree are put to a person through memory's. */
export async function raiseConflicts(wiring: Wiring, { id, file, conflicts }: Accepted): Promise<void> {
  const { describeConflict } = await import("@x/decisions");
  const [memory, decision] = [await wiring.memory(), (await wiring.decisions()).get(id)];
  for (const other of conflicts) {
    memory.propose({ claim: describeConflict(decision, other), topic: "decisions" }, { channel: "shared", ref: file });
  }
}
