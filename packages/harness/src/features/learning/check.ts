// What `doctor` says of learning.
import { HOSTS } from "@x/core/hosts";
import { plural } from "@x/core/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import type { Finding } from "../upkeep/check-up.ts";
import { openLedger } from "./ledger.ts";
import type { LentModel } from "./models.ts";
import { nameOfHost } from "./models.ts";
import { failuresOf, learnsByItself } from "./schedule.ts";

const PATTERNS_ONLY = 'Only rules that you state with a cue, such as "always" or "remember that", are found.';

export async function checkLearning(libraries: WiredLibraries, models: readonly LentModel[]): Promise<Finding[]> {
  if (!(await learnsByItself(libraries))) {
    const fix = "Take out memory.learn and WAYMARK_LEARN, or run `waymark memory consolidate` now and then.";
    return [{ ok: true, what: `Learning does not run by itself. ${PATTERNS_ONLY}`, fix }];
  }
  if (models.length === 0) {
    const fix = `Put one of ${HOSTS.map(({ id }) => id).join(", ")} on PATH, so that its model can read past conversations.`;
    return [{ ok: true, what: `Learning has no model. ${PATTERNS_ONLY}`, fix }];
  }
  const { events } = openLedger(libraries).read();
  return models.map(({ host }) => {
    const failures = failuresOf(events, host).length;
    const what = `Learning runs by itself with the model of ${nameOfHost(host)}.`;
    if (failures === 0) return { ok: true, what };
    const fix = "`waymark memory consolidate` tries now, and says why it fails.";
    return { ok: true, what: `${what} It is backing off after ${plural(failures, "failure")}.`, fix };
  });
}
