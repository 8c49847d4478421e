// Remembered rules stop the calls that would break them. A fault in memory stops nothing.
import { clip, describeError, escapeOwnTags } from "@x/core/internal";
import type { Rule } from "@x/memory-governance";
import type { Agent } from "../../conversation/agent.ts";
import { rulesInForce } from "../memory/rules-in-force.ts";
import { stepsOf } from "./activity.ts";
import type { Check, Checked, Stop } from "./check.ts";
import { forbiddenFile, nameTouch } from "./forbidden.ts";
import type { InspectedCall } from "./inspect.ts";
import { type Doings, noteChecks, type OwedCheck, owedChecks } from "./passed-checks.ts";

type MemoryLibrary = typeof import("@x/memory-governance");

/** What breaks a rule, and what to do in its place. */
interface Breach {
  what: string;
  instead: string;
  needsPerson?: boolean;
}

const OWED: Record<OwedCheck["why"], string> = {
  "not run": "has not run",
  failed: "failed",
  hidden: "ran where a pipe or a later command hid its result",
  edited: "has not run since the last edit",
};

export function doingsOf(
  { libraries }: Pick<Agent, "libraries">,
  inspected: InspectedCall,
  library: MemoryLibrary,
): Doings {
  const { workspace } = libraries;
  return {
    steps: stepsOf(workspace, inspected).map((step) => ({ ...step, command: library.toCommand(step) })),
    touches: inspected.touches.map((touch) => nameTouch(workspace, touch)),
  };
}

const appliesTo = ({ record }: Rule, { isHere }: Doings["steps"][number]): boolean =>
  isHere || record.scope.level === "global";

export function forbiddenBreach(rule: Rule, { steps, touches }: Doings): Breach | undefined {
  const step =
    rule.forbidsCommand && steps.find((each) => rule.forbidsCommand?.(each.command) && appliesTo(rule, each));
  if (step) return { what: step.command.line, instead: "Do it another way, or ask the user." };
  const found = (rule.forbidsRead || rule.forbidsDelete) && forbiddenFile(rule, touches);
  if (!found) return undefined;
  const inPlaceOfChange = rule.forbidsWrite
    ? "Leave this file as it is: change what it is made from, or ask the user."
    : "Leave this file where it is, or ask the user.";
  const instead = found.isRead ? "Work without this file, and leave it out of searches." : inPlaceOfChange;
  return { what: found.file, instead };
}

function describeOwed({ text, why }: OwedCheck): string {
  const kind = /^any:(\w+)$/.exec(text)?.[1];
  return `${kind ? `The project's ${kind} check` : `\`${text.replace("any:task ", "")}\``} ${OWED[why]}.`;
}

async function wasAskedFor(agent: Checked, rule: Rule, { asksFor, toCommand }: MemoryLibrary): Promise<boolean> {
  const messages = await agent.taskMessages();
  const isGuarded = (line: string): boolean => rule.guards?.(toCommand({ words: line.split(" ") })) === true;
  return asksFor(messages.at(-1) ?? "", isGuarded);
}

async function missedStep(
  agent: Checked,
  rule: Rule,
  doings: Doings,
  library: MemoryLibrary,
): Promise<Breach | undefined> {
  const guarded = doings.steps.filter((step) => rule.guards?.(step.command) && appliesTo(rule, step));
  for (const { index, command } of guarded) {
    const owed = owedChecks(agent, rule, doings, index);
    if (owed.length === 0) continue;
    const instead = `${owed.map(describeOwed).join(" ")} Run that first, with no pipe after it, and go on once it passes.`;
    return { what: command.line, instead };
  }
  const [first] = guarded;
  if (!first || !rule.record.enforces.before?.ask || (await wasAskedFor(agent, rule, library))) return undefined;
  return { what: first.command.line, instead: "Ask the user, and wait for their answer.", needsPerson: true };
}

export async function findStops(agent: Checked, inspected: InspectedCall): Promise<Stop[]> {
  const rules = inspected.shell || inspected.touches.length > 0 ? await rulesInForce(agent) : [];
  if (rules.length === 0) return [];
  const library = await import("@x/memory-governance");
  const doings = doingsOf(agent, inspected, library);
  const stops: Stop[] = [];
  for (const rule of rules) {
    const isGuarded = rule.guards && doings.steps.some(({ command }) => rule.guards?.(command));
    const breach = forbiddenBreach(rule, doings) ?? (isGuarded && (await missedStep(agent, rule, doings, library)));
    if (!breach) continue;
    const { id, claim } = rule.record;
    const quoted = `${clip(breach.what, 120)}: ${library.renderRecordLine(rule.record)}`;
    const text = escapeOwnTags(`This may break a rule of this project. ${quoted} ${breach.instead}`);
    stops.push({ cause: id, record: id, text, ...(breach.needsPerson && { question: claim }) });
  }
  return stops;
}

export const checkRules: Check = async (agent, inspected) => {
  try {
    return { stops: await findStops(agent, inspected) };
  } catch (error) {
    agent.notify(`Remembered rules could not be checked: ${describeError(error)}`);
    return {};
  }
};

/** Follows the checks and edits of a finished call, for the rules that ask for a check. */
export async function followChecks(
  agent: Pick<Agent, "libraries" | "state">,
  inspected: InspectedCall,
  isOk: boolean,
): Promise<void> {
  if (!inspected.shell && inspected.touches.every(({ how }) => how === "reads")) return;
  const rules = (await rulesInForce(agent)).filter(({ checks }) => checks.length > 0);
  if (rules.length === 0) return;
  noteChecks(agent, rules, doingsOf(agent, inspected, await import("@x/memory-governance")), isOk);
}
