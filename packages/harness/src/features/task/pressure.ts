// How full the context is, and the advice that goes with each band.
import type { ContextUsage } from "@x/handoff";
import { type Agent, perAgent } from "../../conversation/agent.ts";

/** The last reading, for a status line. */
export const lastPressure = perAgent<{ percent?: number; high: boolean }>(() => ({ high: false }));

export function forgetPressure(agent: Pick<Agent, "state">): void {
  agent.state.set({ pressure: undefined });
  Object.assign(lastPressure(agent), { percent: undefined, high: false });
}

/** Notes the usage, and gives the advice for a band that it has just reached. */
export async function followPressure(
  agent: Pick<Agent, "libraries" | "state" | "notebook">,
  usage: ContextUsage,
): Promise<string | undefined> {
  const { readPressure } = await import("@x/handoff");
  const { handoff } = await agent.libraries.config();
  const bands = handoff?.bands;
  const before = agent.state.read().pressure;
  const { state, percent, high, notice } = readPressure(before, usage, { bands });
  Object.assign(lastPressure(agent), { percent, high });
  if (!notice) return undefined;
  agent.state.set({ pressure: state });
  // The notebook is opened only now, since most turns reach no new band.
  const notebook = await agent.notebook();
  return readPressure(before, usage, { bands, topic: notebook.topic() }).notice;
}
