import { hashOf, isTurnedOff } from "@x/core";
import type { Review } from "@x/policy";
import type { Agent } from "../../conversation/agent.ts";

const STOPS_KEPT = 200;

/** Why a destructive command is stopped, the first time that it is tried. */
export function stopOnce(
  { libraries, host, state }: Pick<Agent, "libraries" | "host" | "state">,
  command: string,
  review: Review,
): string | undefined {
  const isOurJob = !host.asksBeforeDestroying && libraries.has("policy") && !isTurnedOff(libraries.env);
  if (review.effect !== "destructive" || !isOurJob) return undefined;
  const isFirstTry = state.add("stopped", [hashOf(command.trim(), 16)], STOPS_KEPT).length > 0;
  if (!isFirstTry) return undefined;
  return `Stopped once, because this is destructive: ${review.reason} Give a short review of its risk, scope, privacy and rollback. If it still seems right, run the same command again.`;
}
