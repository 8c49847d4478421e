// Advice for the person when a large context has gone cold. It forces nothing.
import type { CachePrices } from "@x/handoff";
import { type Agent, perAgent } from "../../conversation/agent.ts";

/** A context that has lain idle. */
export interface Pause {
  /** The history, without the standing prompt. */
  tokens: number;
  standingTokens?: number;
  /** When the provider last used its cache, in milliseconds. */
  lastRequestAt: number;
  now?: number;
  cache?: CachePrices;
  /** The price of plain input, if it is known. */
  dollarsPerMillion?: number;
}

const advised = perAgent<{ lastRequestAt?: number }>(() => ({}));

/** What going on costs beside a handoff, once for each pause. Nothing while the cache is warm or the context is small. */
export async function adviseOnPause(
  agent: Pick<Agent, "libraries" | "state" | "isChild">,
  pause: Pause,
): Promise<string | undefined> {
  const { lastRequestAt, now = agent.libraries.clock().getTime() } = pause;
  if (agent.isChild || !agent.libraries.has("notebook") || advised(agent).lastRequestAt === lastRequestAt)
    return undefined;
  const { pricePause, renderPausePrice } = await import("@x/handoff");
  const price = pricePause({ ...pause, idleSeconds: (now - lastRequestAt) / 1000 });
  if (!price) return undefined;
  advised(agent).lastRequestAt = lastRequestAt;
  return renderPausePrice(price, pause);
}
