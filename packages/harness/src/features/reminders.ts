// The decisions and rules that bear on a file, a command or an error, given once to a context that meets it.
import { clip, isTurnedOff, readGit } from "@x/core/internal";
import type { Activity } from "@x/memory-governance";
import type { Agent } from "../conversation/agent.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { mayHold } from "../libraries/stored.ts";
import { block } from "./block.ts";
import { namesOf, stepsOf } from "./gate/activity.ts";
import { type InspectedCall, inspectCall } from "./gate/inspect.ts";
import { rulesInForce } from "./memory/rules-in-force.ts";
import { noteUse } from "./memory/uses.ts";

const MAX_AT_ONCE = 4;
/** A word that makes a command a formatter, or a linter that mends what it finds. */
const FORMATS =
  /^(?:(?:[\w:-]+:)?(?:fmt|format|fix)(?::\w+)?|--(?:write|fix)|prettier|black|isort|gofmt|goimports|rubocop)$/;

/** A decision or a rule on one line of plain text. */
export interface Reminder {
  id: string;
  line: string;
  /** The file, the command or the error that brought it up. */
  cause: string;
  isRecord?: boolean;
}

/** A call that has run, with the error that it printed. */
interface Finished {
  error: string | undefined;
}

async function decided(libraries: WiredLibraries, { reads = [], writes = [] }: Activity): Promise<Reminder[]> {
  const files = [...writes, ...reads];
  if (files.length === 0 || !mayHold(libraries, "decisions")) return [];
  const decisions = await libraries.decisions();
  const { renderDecisionLine } = await import("@x/decisions");
  return files.flatMap((file) =>
    decisions
      .forFile(file)
      .map((one) => ({ id: one.id, cause: file, line: `${file}: decided: ${renderDecisionLine(one)}` })),
  );
}

async function remembered(libraries: WiredLibraries, activity: Activity): Promise<Reminder[]> {
  if (!mayHold(libraries, "memory")) return [];
  const memory = await libraries.memory();
  const { renderRecordLine } = await import("@x/memory-governance");
  return memory.forActivity(activity).map(({ record, cause = "this error" }) => ({
    id: record.id,
    cause,
    isRecord: true,
    line: `${clip(cause, 200)}: ${renderRecordLine(record)}`,
  }));
}

/**
 * Only a formatter's own settings say which files of a project it changes, so it is not stopped. Afterwards, git says.
 */
async function reformatted(libraries: WiredLibraries, inspected: InspectedCall): Promise<Reminder[]> {
  const formats = inspected.shell?.review.commands.some(
    ({ program, effect, prefix }) =>
      program !== "git" && effect !== "read-only" && prefix.some((word) => FORMATS.test(word)),
  );
  if (!formats) return [];
  const rules = (await rulesInForce({ libraries })).filter(({ forbidsWrite }) => forbidsWrite);
  if (rules.length === 0) return [];
  const changed = readGit(libraries.workspace.root, ["diff", "--name-only", "-z"])?.split("\0") ?? [];
  const { renderRecordLine } = await import("@x/memory-governance");
  return rules.flatMap(({ record, forbidsWrite }) => {
    const file = changed.find((each) => each && forbidsWrite?.(each));
    if (!file) return [];
    const line = `${clip(file, 200)} has uncommitted changes. If this command made them, undo that: ${renderRecordLine(record)}`;
    return { id: `${record.id} reformatted`, cause: file, line };
  });
}

function activityOf({ workspace }: WiredLibraries, inspected: InspectedCall, error: string | undefined): Activity {
  const files = (isRead: boolean): string[] => {
    // A folder that is only searched brings up nothing.
    const touches = inspected.touches.filter(({ how }) => (how === "reads") === isRead);
    return [...new Set(touches.flatMap(({ path }) => namesOf(workspace, path)))].filter((file) => file !== ".");
  };
  const commands = stepsOf(workspace, inspected).filter(({ isHere }) => isHere);
  return { reads: files(true), writes: files(false), commands, error };
}

export async function bearingOn(
  libraries: WiredLibraries,
  inspected: InspectedCall,
  error?: string,
): Promise<Reminder[]> {
  if (isTurnedOff(libraries.env) || (!inspected.shell && inspected.touches.length === 0)) return [];
  if (!mayHold(libraries, "memory") && !mayHold(libraries, "decisions")) return [];
  const activity = activityOf(libraries, inspected, error);
  const all = [...(await decided(libraries, activity)), ...(await remembered(libraries, activity))];
  return [...new Map(all.map((reminder) => [reminder.id, reminder])).values()];
}

/** A few of the reminders that the context lacks. Only those that are given are marked as told. */
async function takeReminders(
  { libraries, state }: Pick<Agent, "libraries" | "state">,
  inspected: InspectedCall,
  finished?: Finished,
): Promise<{ items: Reminder[]; omitted: number }> {
  const ofChanges = finished ? await reformatted(libraries, inspected) : [];
  const all = [...ofChanges, ...(await bearingOn(libraries, inspected, finished?.error))];
  if (all.length === 0) return { items: [], omitted: 0 };
  const { told = [] } = state.read();
  const untold = all.filter(({ id }) => !told.includes(id));
  const chosen = untold.slice(0, MAX_AT_ONCE);
  const ids = chosen.map(({ id }) => id);
  const ours = state.add("told", ids);
  return { items: chosen.filter(({ id }) => ours.includes(id)), omitted: untold.length - chosen.length };
}

/** The reminders for a call, before it runs or once it has `finished`, as a block for the model. "" if there are none. */
export async function remind(
  agent: Pick<Agent, "libraries" | "state" | "charge">,
  inspected: InspectedCall,
  finished?: Finished,
): Promise<string> {
  const { items, omitted } = await takeReminders(agent, inspected, finished);
  if (items.length === 0) return "";
  const records = items.flatMap(({ id, isRecord }) => (isRecord ? id : []));
  await noteUse(agent, "reminded", records);
  const lines = items.map(({ line }) => line);
  const search = agent.libraries.reader === "tool" ? "waymark_recall" : "`waymark memory recall`";
  if (omitted > 0) lines.push(`${omitted} more; ${search} with the file's name finds them.`);
  return agent.charge("injected", block("settled", lines.join("\n")));
}

/** The same for files that have been read. */
export async function remindOfFiles(agent: Parameters<typeof remind>[0], paths: readonly string[]): Promise<string> {
  return remind(agent, await inspectCall(agent, { id: "", kind: "read", paths }));
}
