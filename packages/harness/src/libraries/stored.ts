import { existsSync } from "node:fs";
import { join } from "node:path";
import type { WiredLibraries } from "./libraries.ts";

/** Whether a store may hold anything. A hook that runs for every tool call asks this before it loads the library. */
export function mayHold({ workspace, options, has }: WiredLibraries, part: "memory" | "decisions"): boolean {
  if (!has(part)) return false;
  if (options.storage?.[part]) return true;
  const dirs = [...(part === "memory" ? [workspace.home] : []), ...(workspace.identified ? [workspace.stateDir] : [])];
  return dirs.some((dir) => existsSync(join(dir, part, "events.jsonl")));
}
