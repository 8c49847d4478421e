import { isTurnedOff } from "@x/core/internal";
import type { Rule } from "@x/memory-governance";
import type { Agent } from "../../conversation/agent.ts";
import { mayHold } from "../../libraries/stored.ts";

/** The records that stop something. Until there is a memory, its library is not even loaded. */
export async function rulesInForce({ libraries }: Pick<Agent, "libraries">): Promise<readonly Rule[]> {
  if (isTurnedOff(libraries.env) || !mayHold(libraries, "memory")) return [];
  const memory = await libraries.memory();
  return memory.rules();
}
