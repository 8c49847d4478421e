// Whether the checks that a rule asks for have passed since the last edit.
import { statSync } from "node:fs";
import { join } from "node:path";
import { hashOf, readGit, type Workspace } from "@x/core/internal";
import type { Command, Rule } from "@x/memory-governance";
import type { Agent } from "../../conversation/agent.ts";
import type { CheckEvent } from "../../conversation/state.ts";
import type { Step } from "./activity.ts";
import type { NamedTouch } from "./forbidden.ts";

const EVENTS_KEPT = 400;

type Follower = Pick<Agent, "libraries" | "state">;

/** A call's commands and files, in the terms of rules. */
export interface Doings {
  steps: Array<Step & { command: Command }>;
  touches: NamedTouch[];
}

/** A check that is still owed, and why. */
export interface OwedCheck {
  text: string;
  why: "not run" | "failed" | "hidden" | "edited";
}

const keyOf = ({ record }: Rule, check: string): string => hashOf(`${record.id} ${check}`, 12);
const isWatched = (rule: Rule, file: string): boolean =>
  !file.startsWith(".waymark/") && (rule.watches?.(file) ?? true);

function isEditFor(rule: Rule, { root }: Workspace, named: NamedTouch): boolean {
  const files = [...named.names, ...(named.touch.below ? named.held() : [])].filter((file) => isWatched(rule, file));
  return files.length > 0 && readGit(root, ["check-ignore", "--", files[0] as string]) === undefined;
}

/**
 * What a call adds to the record of one check, for its commands before the one at `end`. `isOk` is whether the line
 * exits with 0. Only the latest event matters.
 */
function eventOf(
  { workspace }: Follower["libraries"],
  rule: Rule,
  check: Rule["checks"][number],
  { steps, touches }: Doings,
  { end, isOk, last }: { end: number; isOk: boolean; last?: CheckEvent[1] },
): CheckEvent[1] | undefined {
  const run = steps.findLast(({ index, isHere, command }) => index < end && isHere && check.isRunBy(command));
  const outcome = run && (run.call.hiddenBy ? "hidden" : isOk ? "passed" : "failed");
  if (!outcome && last === "edited") return undefined;
  const later = touches.filter(
    ({ touch }) => touch.how !== "reads" && touch.index > (run?.index ?? -1) && touch.index < end,
  );
  if (later.some((named) => isEditFor(rule, workspace, named))) return "edited";
  // Running it again through a pipe says nothing against a pass that still stands.
  return outcome === "hidden" && last === "passed" ? undefined : outcome;
}

const lastEvent = ({ state }: Follower, key: string): CheckEvent | undefined =>
  state.read().checks?.findLast(([each]) => each === key);

/** Notes the checks that a finished call ran, and the edits that it made. */
export function noteChecks(agent: Follower, rules: readonly Rule[], doings: Doings, isOk: boolean): void {
  const events = rules.flatMap((rule) =>
    rule.checks.flatMap((check): CheckEvent[] => {
      const key = keyOf(rule, check.text);
      const last = lastEvent(agent, key)?.[1];
      const event = eventOf(agent.libraries, rule, check, doings, { end: Number.POSITIVE_INFINITY, isOk, last });
      return event ? [[key, event, Date.now()]] : [];
    }),
  );
  agent.state.add("checks", events, EVENTS_KEPT);
}

/** Whether a script, a person or another agent has changed a watched file since then, or at all if there is no then. */
function hasUnseenEdit(rule: Rule, { root }: Workspace, since: number | undefined): boolean {
  const status = readGit(root, ["status", "--porcelain", "-z", "--no-renames", "-uall"]) ?? "";
  const files = status.split("\0").map((entry) => entry.slice(3));
  if (since !== undefined) {
    const recent = ["log", `--since=@${Math.floor(since / 1000)}`, "--name-only", "--format=", "-z"];
    files.push(...(readGit(root, recent) ?? "").split("\0"));
  }
  const changedAt = (file: string): number => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return files.some((file) => file && isWatched(rule, file) && (since === undefined || changedAt(file) > since + 1));
}

/** The rule's checks that have not passed by the time that the command at `end` of this call runs. */
export function owedChecks(agent: Follower, rule: Rule, doings: Doings, end: number): OwedCheck[] {
  const { workspace } = agent.libraries;
  return rule.checks.flatMap((check): OwedCheck[] => {
    const [, last, at] = lastEvent(agent, keyOf(rule, check.text)) ?? [];
    // In `npm test && git commit`, the commit runs only if the tests pass.
    const onThisLine = eventOf(agent.libraries, rule, check, doings, { end, isOk: true, last });
    const event = onThisLine ?? last;
    const owed = (why: OwedCheck["why"]): OwedCheck[] => [{ text: check.text, why }];
    if (event === undefined) return rule.watches && !hasUnseenEdit(rule, workspace, undefined) ? [] : owed("not run");
    if (event !== "passed") return owed(event);
    return !onThisLine && hasUnseenEdit(rule, workspace, at) ? owed("edited") : [];
  });
}
