import { type Guard, type OpenGuardOptions, openGuard } from "@x/policy";
import type { WiredLibraries } from "./libraries.ts";

export function wireGuard({ workspace, env }: WiredLibraries, changes?: Partial<OpenGuardOptions>): Guard {
  return openGuard({ workspace, env, ...changes });
}
