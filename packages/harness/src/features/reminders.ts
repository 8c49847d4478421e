// The decisions and rules that bear on a file, a command or an error, given once to a context that meets it.
import { clip } from "@x/core";
import type { Agent } from "../conversation/agent.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { mayHold } from "../libraries/stored.ts";
import { type Activity, activityOf, type Deed } from "./activity.ts";
import { block } from "./block.ts";

const MAX_AT_ONCE = 4;

/** A decision or a rule on one line of plain text. */
export interface Reminder {
  id: string;
  line: string;
}

/** A call, with what it printed if it has failed. A list is the files that were read. */
export type Occasion = (Deed & { error?: string }) | readonly string[];

async function decided(libraries: WiredLibraries, { reads, writes }: Activity): Promise<Reminder[]> {
  const files = [...writes, ...reads];
  if (files.length === 0 || !mayHold(libraries, "decisions")) return [];
  const decisions = await libraries.decisions();
  const { renderDecisionLine } = await import("@x/decisions");
  return files.flatMap((file) =>
    decisions.forFile(file).map((one) => ({ id: one.id, line: `${file}: decided: ${renderDecisionLine(one)}` })),
  );
}

async function remembered(libraries: WiredLibraries, activity: Activity & { error?: string }): Promise<Reminder[]> {
  if (!mayHold(libraries, "memory")) return [];
  const memory = await libraries.memory();
  const { renderRecordLine } = await import("@x/memory-governance");
  return memory.forActivity(activity).map(({ record, cause = "this error" }) => ({
    id: record.id,
    line: `${clip(cause, 200)}: ${renderRecordLine(record)}`,
  }));
}

async function bearingOn(libraries: WiredLibraries, occasion: Occasion): Promise<Reminder[]> {
  if (!mayHold(libraries, "memory") && !mayHold(libraries, "decisions")) return [];
  const deed = "length" in occasion ? { kind: "read" as const, paths: occasion, error: undefined } : occasion;
  const activity = await activityOf(libraries.workspace, deed);
  const all = [
    ...(await decided(libraries, activity)),
    ...(await remembered(libraries, { ...activity, error: deed.error })),
  ];
  return [...new Map(all.map((reminder) => [reminder.id, reminder])).values()];
}

/** A few of the reminders that the context lacks. Only those that are given are marked as told. */
export async function takeReminders(
  { libraries, state }: Pick<Agent, "libraries" | "state">,
  occasion: Occasion,
): Promise<{ items: Reminder[]; omitted: number }> {
  const all = await bearingOn(libraries, occasion);
  if (all.length === 0) return { items: [], omitted: 0 };
  const { told = [] } = state.read();
  const untold = all.filter(({ id }) => !told.includes(id));
  const chosen = untold.slice(0, MAX_AT_ONCE);
  const ids = chosen.map(({ id }) => id);
  const ours = state.add("told", ids);
  return { items: chosen.filter(({ id }) => ours.includes(id)), omitted: untold.length - chosen.length };
}

/** The reminders as a block for the model, or "" if there are none. */
export async function remind(
  agent: Pick<Agent, "libraries" | "state" | "charge">,
  occasion: Occasion,
): Promise<string> {
  const { items, omitted } = await takeReminders(agent, occasion);
  if (items.length === 0) return "";
  const lines = items.map(({ line }) => line);
  const search = agent.libraries.reader === "tool" ? "waymark_recall" : "`waymark memory recall`";
  if (omitted > 0) lines.push(`${omitted} more; ${search} with the file's name finds them.`);
  return agent.charge("injected", block("settled", lines.join("\n")));
}
