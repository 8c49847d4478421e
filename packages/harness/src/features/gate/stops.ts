// A stop makes the model think again. It excuses one thing: the same call, made once more in a later reply.
import { hashOf } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import type { InspectedCall } from "./inspect.ts";

const STOPS_KEPT = 200;

type Stopper = Pick<Agent, "host" | "state">;

/** A shell call is its line and folder, whatever describes it. Another call is its files and its arguments. */
function identityOf({ call, cwd, touches }: InspectedCall): unknown[] {
  if (call.kind === "shell") return [call.command.trim(), cwd];
  return [call.kind, touches.map(({ path }) => path), call.args];
}

/**
 * Whether this call was stopped for the same `causes` in an earlier reply, so that the model has seen why. That uses
 * the stop up. If not, the call is noted as stopped now.
 */
export function isExcused({ host, state }: Stopper, inspected: InspectedCall, causes: readonly string[]): boolean {
  const hash = hashOf(JSON.stringify([identityOf(inspected), causes]), 16);
  const { stopped = [], replies = 0 } = state.read();
  const stop = `${hash} ${host.replyOf?.(inspected.call.id) ?? replies}`;
  const earlier = stopped.filter((each) => each.startsWith(hash) && each !== stop);
  // Of two calls that claim one stop at the same time, only one is given it.
  if (earlier.some((each) => state.add("excused", [each], STOPS_KEPT).length > 0)) return true;
  state.add("stopped", [stop], STOPS_KEPT);
  return false;
}

/** Notes that the model's next calls come from a new reply. Only replies that had a stop need counting. */
export function endReply({ state }: Pick<Agent, "state">): void {
  const { stopped = [], replies = 0 } = state.read();
  if (stopped.at(-1)?.endsWith(` ${replies}`)) state.set({ replies: replies + 1 });
}
