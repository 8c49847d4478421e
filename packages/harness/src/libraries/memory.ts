import { findHost } from "@x/core/hosts";
import { type Memory, openMemory } from "@x/memory-governance";
import { checkAnchor, renewAnchor } from "../features/anchors.ts";
import { fileDecision } from "../features/decisions.ts";
import { isCustomAgent } from "../features/for-person.ts";
import { filesAreElsewhere } from "./files.ts";
import type { WiredLibraries } from "./libraries.ts";
import { reportProblems } from "./problems.ts";
import { sharesMachine } from "./tenant.ts";

export async function wireMemory(libraries: WiredLibraries, review?: "strict"): Promise<Memory> {
  const { workspace, clock, options } = libraries;
  const config = await libraries.config();
  const memory = openMemory({
    ...config.memory,
    ...(review && { review }),
    // The workbook is a file of the worktree, which all tenants share.
    ...((sharesMachine(libraries) || filesAreElsewhere(options)) && { workbook: false }),
    workspace,
    clock,
    storage: options.storage?.memory,
    capture: config.capture,
    resolveAnchor: (anchor, round) => checkAnchor(libraries, anchor, round),
    renewAnchor: (anchor) => renewAnchor(libraries, anchor),
    fileDecision: libraries.has("decisions") ? (record) => fileDecision(libraries, record) : undefined,
    host: isCustomAgent(libraries) ? "custom" : findHost(options.host)?.id,
    onNotice: libraries.notify,
  });
  if (!review) reportProblems(libraries, memory);
  return memory;
}
