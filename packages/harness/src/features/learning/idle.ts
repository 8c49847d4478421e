// In a host that stays running and has a model, learning starts once a conversation has gone idle.
import { type Agent, perAgent } from "../../conversation/agent.ts";
import { IDLE_MS } from "./schedule.ts";

type Waiter = Pick<Agent, "libraries" | "state" | "isChild">;

const waits = perAgent<{ timer?: NodeJS.Timeout; run?: AbortController }>(() => ({}));

/** The person is back. A run that has begun goes on beside the turn. */
export function stopWaiting(agent: Pick<Agent, "state">): void {
  clearTimeout(waits(agent).timer);
}

export function learnWhenIdle(agent: Waiter): void {
  stopWaiting(agent);
  if (agent.isChild || !agent.libraries.options.complete) return;
  const wait = waits(agent);
  wait.run ??= new AbortController();
  const { signal } = wait.run;
  const learn = async (): Promise<unknown> =>
    (await import("./automatic.ts")).learnByItself(agent.libraries, { signal });
  wait.timer = setTimeout(() => learn().catch(() => {}), IDLE_MS).unref();
}

export function stopLearning(agent: Pick<Agent, "state">): void {
  stopWaiting(agent);
  waits(agent).run?.abort();
}
