// The one gate that every tool call passes, a host's or our own. If a check itself fails, the call is refused.
import { describeError, isTurnedOff, type ToolCall, WaymarkError } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import { noteUse } from "../memory/uses.ts";
import type { Check, Checked, Stop } from "./check.ts";
import { type InspectedCall, inspectCall } from "./inspect.ts";
import { checkLoss, guardsAgainstLoss } from "./loss.ts";
import { afterChanges, beforeChanges } from "./own-files.ts";
import { checkReadOnly } from "./read-only.ts";
import { checkRules, followChecks } from "./rules.ts";
import { checkDeniedRead, checkMasks, checkUnmaskedRead } from "./secrets.ts";
import { isExcused } from "./stops.ts";
import { checkPersonsCommands, checkWrapper } from "./wrapper.ts";

const CHECKS: readonly Check[] = [
  checkReadOnly,
  checkLoss,
  checkPersonsCommands,
  checkWrapper,
  checkDeniedRead,
  checkMasks,
  checkUnmaskedRead,
  checkRules,
];
const MAX_QUOTED = 4;

/** A call is refused with a `reason` for the model, or goes ahead, perhaps as the line in `rewrite`. */
export type Ruling = { reason: string } | { reason?: undefined; inspected: InspectedCall; rewrite?: string };

async function stopReason(agent: Checked, stops: readonly Stop[]): Promise<string> {
  const records = stops.flatMap(({ record }) => record ?? []);
  agent.state.add("told", records);
  if (records.length > 0) await noteUse(agent, "stopped", records);
  const lines = stops.slice(0, MAX_QUOTED).map(({ text }) => `- ${text}`);
  if (stops.length > MAX_QUOTED) lines.push(`- ${stops.length - MAX_QUOTED} more rules; recall finds them.`);
  const retry = "If this is still right, or the user has asked for it, make the same call again in your next reply.";
  return ["Stopped once, and nothing was run.", ...lines, retry].join("\n");
}

/** The stops go to the model together, so that a call is not stopped twice. Then the person is asked, if they can be. */
async function settle(agent: Checked, inspected: InspectedCall, stops: readonly Stop[]): Promise<string | undefined> {
  const { confirm } = agent.host;
  const forModel = stops.filter(({ question }) => !confirm || !question);
  const causes = forModel.map(({ cause }) => cause);
  if (causes.length > 0 && !isExcused(agent, inspected, causes)) return stopReason(agent, forModel);
  const reason = stops.flatMap(({ question }) => question ?? []).join("\n");
  if (!confirm || !reason || inspected.call.kind !== "shell") return undefined;
  const isAgreed = await confirm({ command: inspected.call.command, reason });
  return isAgreed === true ? undefined : `The user did not agree to this: ${reason}`;
}

async function rule(agent: Checked, call: ToolCall, isWrapped: boolean): Promise<Ruling> {
  const inspected = await inspectCall(agent, call);
  const stops: Stop[] = [];
  let rewrite: string | undefined;
  for (const check of CHECKS) {
    const finding = await check(agent, inspected, isWrapped);
    if (finding.refusal) return { reason: finding.refusal };
    stops.push(...(finding.stops ?? []));
    rewrite ??= finding.rewrite;
  }
  const reason = await settle(agent, inspected, stops);
  if (reason) return { reason };
  // Without this note a later deletion is only stopped once more, so its failure is no reason to refuse the call.
  if (guardsAgainstLoss(agent) && !rewrite) await beforeChanges(agent, inspected).catch(() => {});
  return { inspected, rewrite };
}

/** Rules on a call. `isWrapped` says that a shell line will run inside our own tool. */
export function checkCall(agent: Checked, call: ToolCall, isWrapped = false): Promise<Ruling> {
  return rule(agent, call, isWrapped).catch((error) => ({
    reason: `Waymark could not check this call, so it was not run: ${describeError(error)}`,
  }));
}

/** The gate for our own tools, which throws `refused`. Gives the line to run in place of a shell call's, if any. */
export async function admitCall(agent: Checked, call: ToolCall): Promise<string | undefined> {
  const ruling = await checkCall(agent, call, true);
  if (ruling.reason !== undefined) throw new WaymarkError("refused", ruling.reason);
  return ruling.rewrite;
}

/** Notes what a finished call changed and which checks it passed. `isOk` is for a command that is known to have passed. */
export async function afterCall(
  agent: Pick<Agent, "libraries" | "host" | "state">,
  inspected: InspectedCall,
  isOk: boolean,
): Promise<void> {
  if (isTurnedOff(agent.libraries.env)) return;
  if (guardsAgainstLoss(agent)) afterChanges(agent, inspected);
  await followChecks(agent, inspected, isOk);
}
