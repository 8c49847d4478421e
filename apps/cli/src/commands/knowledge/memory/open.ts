import { type Memory, openMemory } from "@x/memory-governance";
import type { Call } from "../../../framework/command.ts";
import { joinsOf } from "../../joins.ts";
import { lazyResolver, reported } from "../open.ts";

/** The memory of the workspace that the command runs in, under the user's settings. */
export async function memoryOf(call: Pick<Call, "workspace" | "config" | "warn">): Promise<Memory> {
  const memory = openMemory({
    ...(await call.config()).memory,
    capture: (await call.config()).capture,
    workspace: call.workspace,
    resolveAnchor: lazyResolver(call),
    renewAnchor: async (anchor) => (await joinsOf(call)).renewAnchor(anchor),
    onNotice: call.warn,
  });
  return reported(call, memory);
}
