import { createGuard, type Guard, type GuardOptions } from "@x/policy";
import type { WiredLibraries } from "./libraries.ts";

export function wireGuard({ workspace, env }: WiredLibraries, changes?: Partial<GuardOptions>): Guard {
  return createGuard({ workspace, env, ...changes });
}
