// The decisions and rules that are tied to a file, given once to a context that touches it.
import { resolve } from "node:path";
import type { Agent } from "../conversation/agent.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { fromRoot } from "./anchors.ts";
import { block } from "./block.ts";

const MAX_FILES = 20;
const MAX_AT_ONCE = 4;

/** A decision or a rule that is tied to a file, on one line of plain text. */
export interface Reminder {
  id: string;
  line: string;
}

/** Everything that is tied to these files, which are named from the root. */
async function tiedTo(libraries: WiredLibraries, files: readonly string[]): Promise<Reminder[]> {
  if (files.length === 0) return [];
  const decisions = libraries.has("decisions") ? await libraries.decisions() : undefined;
  const memory = libraries.has("memory") ? await libraries.memory() : undefined;
  const found = new Map<string, string>();
  for (const file of files) {
    for (const decision of decisions?.forFile(file) ?? []) {
      const { renderDecisionLine } = await import("@x/decisions");
      found.set(decision.id, `${file}: decided: ${renderDecisionLine(decision)}`);
    }
    for (const record of memory?.forFile(file) ?? []) {
      const { renderRecordLine } = await import("@x/memory-governance");
      found.set(record.id, `${file}: ${renderRecordLine(record)}`);
    }
  }
  return [...found].map(([id, line]) => ({ id, line }));
}

/** A few of the reminders for these files that the context lacks. Only those that are given are marked as told. */
export async function takeReminders(
  { libraries, state }: Pick<Agent, "libraries" | "state">,
  paths: readonly string[],
): Promise<{ items: Reminder[]; omitted: number }> {
  const files = paths.slice(0, MAX_FILES).flatMap((path) => fromRoot(libraries.workspace, path) ?? []);
  const all = await tiedTo(libraries, files);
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
  paths: readonly string[],
): Promise<string> {
  const { items, omitted } = await takeReminders(agent, paths);
  if (items.length === 0) return "";
  const lines = items.map(({ line }) => line);
  const search = agent.libraries.reader === "tool" ? "waymark_recall" : "`waymark memory recall`";
  if (omitted > 0) lines.push(`${omitted} more; ${search} with the file's name finds them.`);
  return agent.charge("injected", block("settled", lines.join("\n")));
}

/** Files that a shell line plainly reads. */
export async function filesRead({ workspace }: WiredLibraries, command: string, cwd = "."): Promise<string[]> {
  const { reviewCommand } = await import("@x/policy");
  const paths = reviewCommand(command).commands.flatMap(({ reads }) => reads);
  return paths.map((path) => resolve(workspace.cwd, cwd, path));
}
