// Whether learning may run by itself now. This is asked when a host starts, so it reads only the settings and the ledger.
import { DAY_MS, isTurnedOff } from "@x/core/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { type LearningEvent, openLedger, totalOf } from "./ledger.ts";
import type { LentModel } from "./models.ts";

/** A conversation is idle after this long without a turn. */
export const IDLE_MS = 5 * 60_000;
const TOKENS_PER_DAY = 200_000;
const FIRST_BACK_OFF_MS = 15 * 60_000;

/** Why learning does not run now. `waiting` is for a host that gathers several conversations for one call. */
export type Hindrance = "off" | "capped" | "backing-off" | "waiting";

export async function learnsByItself(libraries: WiredLibraries): Promise<boolean> {
  const { env, has } = libraries;
  if (isTurnedOff(env) || isTurnedOff({ WAYMARK: env.WAYMARK_LEARN })) return false;
  return has("memory") && has("sessions") && (await libraries.config()).memory?.learn !== false;
}

const isAutomatic = (event: LearningEvent): boolean => event.type === "called" && event.automatic;

/** What is left of the cap, over the last 24 hours and every repository. */
export async function tokensLeft(libraries: WiredLibraries): Promise<() => number> {
  const cap = (await libraries.config()).memory?.learnTokensPerDay ?? TOKENS_PER_DAY;
  const ledger = openLedger(libraries);
  return () => {
    const since = libraries.clock().getTime() - DAY_MS;
    const recent = ledger.read().events.filter((event) => isAutomatic(event) && Date.parse(event.at) > since);
    const { inputTokens, outputTokens } = totalOf(recent);
    return cap - inputTokens - outputTokens;
  };
}

/** The automatic runs with a host's model that have failed since the last one that did not. */
export function failuresOf(events: readonly LearningEvent[], host: string): LearningEvent[] {
  const runs = events.filter((event) => event.type === "ran").filter((event) => event.host === host);
  return runs.slice(runs.findLastIndex(({ ok }) => ok) + 1);
}

export async function hindranceTo(
  libraries: WiredLibraries,
  { host, gapMs = 0 }: Pick<LentModel, "host" | "gapMs">,
): Promise<Hindrance | undefined> {
  if (!(await learnsByItself(libraries))) return "off";
  const { workspace, clock } = libraries;
  const { events } = openLedger(libraries).read();
  const age = (event: LearningEvent | undefined): number =>
    event ? clock().getTime() - Date.parse(event.at) : Number.POSITIVE_INFINITY;
  const failures = failuresOf(events, host);
  const backOff = Math.min(DAY_MS, FIRST_BACK_OFF_MS * 2 ** (failures.length - 1));
  if (age(failures.at(-1)) < backOff) return "backing-off";
  const left = await tokensLeft(libraries);
  if (left() <= 0) return "capped";
  const isOwnCall = (event: LearningEvent): boolean =>
    event.type === "called" && event.automatic && event.host === host && event.repository === workspace.id;
  return workspace.identified && age(events.findLast(isOwnCall)) < gapMs ? "waiting" : undefined;
}
