// The records that bear on what an agent is doing: the files that it touches and the commands that it runs.

import { compileGlobs } from "@x/core/glob";
import { isAnchoredIn } from "@x/core/internal";
import { type Command, compileCommand, type Running, toCommand } from "../enforce/commands.ts";
import { ruleOf } from "../enforce/rules.ts";
import { pathsIn } from "../english/clauses.ts";
import { stepsMentioned } from "../english/commands.ts";
import type { MemoryRecord } from "../record/record.ts";

/** What an agent is about to do, or has just seen. Files are given from the root with `/`. */
export interface Activity {
  reads?: readonly string[];
  writes?: readonly string[];
  /** Simple commands, each as its words or as a line that is split at spaces. */
  commands?: ReadonlyArray<string | readonly string[] | Running>;
  /** The output of a command that failed. */
  error?: string;
}

/** A record that bears on an activity. */
export interface Triggered {
  record: MemoryRecord;
  /** The file or command that brought it up. Absent for an error. */
  cause?: string;
  /** It forbids that file or command. */
  forbids: boolean;
}

/** What brings a record up, beside what it enforces. */
interface Triggers {
  isTiedTo(file: string): boolean;
  isAbout?(command: Command): boolean;
  /** Whether it names any file or command. */
  namesAny: boolean;
}

const known = /* @__PURE__ */ new WeakMap<MemoryRecord, Triggers>();

function triggersOf(record: MemoryRecord): Triggers {
  const cached = known.get(record);
  if (cached) return cached;
  const { claim, scope, anchors, when } = record;
  // A folder at the top, such as src/, is named by too much to mean anything.
  const named = pathsIn(claim).filter((path) => !/^[^/]+\/\**$|^\*\.\w+$/.test(path));
  // A scope says where the record holds, whatever its words name.
  const isNamed = compileGlobs(scope.paths ?? named.map((path) => `**/${path.replace(/^\//, "")}`));
  const commands = [...(when?.commands ?? []), ...stepsMentioned(claim)];
  const triggers: Triggers = {
    isTiedTo: (file) => isNamed(file) || isAnchoredIn(anchors, file),
    isAbout: commands.length > 0 ? compileCommand(commands.join(" or ")) : undefined,
    namesAny: (scope.paths ?? named).length + anchors.length + commands.length > 0,
  };
  known.set(record, triggers);
  return triggers;
}

const triggerable = /* @__PURE__ */ new WeakMap<readonly MemoryRecord[], MemoryRecord[]>();

/** Most records name no file or command, and this is asked at every tool call. */
function withTriggers(records: readonly MemoryRecord[]): MemoryRecord[] {
  const found = triggerable.get(records) ?? records.filter((record) => ruleOf(record) || triggersOf(record).namesAny);
  triggerable.set(records, found);
  return found;
}

function asCommand(given: NonNullable<Activity["commands"]>[number]): Command {
  if (typeof given === "string") return toCommand({ words: given.trim().split(/\s+/) });
  return toCommand("words" in given ? given : { words: given });
}

/** The records that an activity's files and commands bring up, each once, in the order given. */
export function triggeredBy(records: readonly MemoryRecord[], activity: Activity): Triggered[] {
  const { reads = [], writes = [] } = activity;
  const files = [...writes, ...reads];
  const commands = (activity.commands ?? []).map(asCommand);
  if (files.length + commands.length === 0) return [];
  const found: Triggered[] = [];
  for (const record of withTriggers(records)) {
    const { forbidsWrite, forbidsRead, forbidsCommand, guards } = ruleOf(record) ?? {};
    const forbidden =
      (forbidsWrite && writes.find(forbidsWrite)) ??
      (forbidsCommand && commands.find(forbidsCommand)?.line) ??
      (forbidsRead && reads.find(forbidsRead));
    const { isTiedTo, isAbout } = triggersOf(record);
    const cause = forbidden ?? files.find(isTiedTo) ?? commands.find((each) => isAbout?.(each) || guards?.(each))?.line;
    if (cause !== undefined) found.push({ record, cause, forbids: forbidden !== undefined });
  }
  return found;
}

const TELLS_OF_FAILURE =
  /error|fail|fatal|panic|exception|denied|refused|cannot|could not|unable|not found|no such|timed? ?out|\bE[A-Z]{4,}\b/i;
const MAX_ERROR_CHARS = 200_000;
const MAX_ERROR_LINES = 12;

/** The first and last distinct lines of an output that tell of a failure. */
export function failureLines(output: string): string {
  const lines = output.slice(-MAX_ERROR_CHARS).split("\n");
  const telling = [...new Set(lines.map((line) => line.slice(0, 300)).filter((line) => TELLS_OF_FAILURE.test(line)))];
  telling.splice(MAX_ERROR_LINES / 2, Math.max(0, telling.length - MAX_ERROR_LINES));
  return telling.join("\n");
}
