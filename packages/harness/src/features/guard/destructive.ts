import { hashOf, isTurnedOff } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import { isMade } from "./made.ts";

type Stopper = Pick<Agent, "libraries" | "host" | "state">;

const STOPS_KEPT = 200;

/** Whether it falls to us to stop a destructive command, and not to the host. */
export function stopsAreOurs({ libraries, host }: Stopper): boolean {
  return !host.asksBeforeDestroying && libraries.has("policy") && !isTurnedOff(libraries.env);
}

/** Why a command that cannot be undone is stopped, the first time that it is tried. */
export async function stopOnce(agent: Stopper, command: string, cwd: string): Promise<string | undefined> {
  const { workspace, env, options } = agent.libraries;
  const { findLoss, renderLoss } = await import("@x/policy");
  const loss = findLoss(command, {
    cwd,
    root: workspace.root,
    env,
    isOwn: (path) => isMade(agent, path),
    elsewhere: options.executor !== undefined,
  });
  if (!loss) return undefined;
  if (agent.host.confirm) {
    const isAgreed = await agent.host.confirm({ command, reason: renderLoss(loss) });
    return isAgreed === true
      ? undefined
      : `The user did not agree to this, which cannot be undone: ${renderLoss(loss)}`;
  }
  const isFirstTry = agent.state.add("stopped", [hashOf(command.trim(), 16)], STOPS_KEPT).length > 0;
  if (!isFirstTry) return undefined;
  return `Stopped once, because this is destructive and cannot be undone: ${renderLoss(loss)} Give a short review of its risk, scope, privacy and rollback. If it still seems right, run the same command again.`;
}
