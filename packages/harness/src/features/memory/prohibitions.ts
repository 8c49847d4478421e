// A remembered prohibition stops the first call that may break it.
import { clip, escapeOwnTags, isTurnedOff } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import { mayHold } from "../../libraries/stored.ts";
import { activityOf, type Deed } from "../activity.ts";

const MAX_QUOTED = 3;
const STOPS_KEPT = 500;

type Checked = Pick<Agent, "libraries" | "state" | "notify">;

async function firstBreach({ libraries, state }: Checked, deed: Deed): Promise<string | undefined> {
  const memory = await libraries.memory();
  const { enforced = [] } = state.read();
  const triggered = memory.forActivity(await activityOf(libraries.workspace, deed));
  const broken = triggered
    .filter(({ forbids, record }) => forbids && !enforced.includes(record.id))
    .slice(0, MAX_QUOTED);
  if (broken.length === 0) return undefined;
  const ids = broken.map(({ record }) => record.id);
  state.add("enforced", ids, STOPS_KEPT);
  state.add("told", ids);
  const { renderRecordLine } = await import("@x/memory-governance");
  const rules = broken.map(({ record, cause = "" }) => `- ${clip(cause, 120)}: ${renderRecordLine(record)}`);
  return [
    "Stopped once, because this may break a rule of this project:",
    escapeOwnTags(rules.join("\n")),
    "Keep to the rule. If it does not apply here, or the user has asked for this, make the same call again.",
  ].join("\n");
}

/** Why a call is stopped, quoting the rule, the first time that it is tried. A fault in memory stops nothing. */
export async function stopForRule(agent: Checked, deed: Deed): Promise<string | undefined> {
  const { libraries } = agent;
  try {
    return isTurnedOff(libraries.env) || !mayHold(libraries, "memory") ? undefined : await firstBreach(agent, deed);
  } catch (error) {
    agent.notify(`Remembered rules could not be checked: ${(error as Error).message}`);
    return undefined;
  }
}
