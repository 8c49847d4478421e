// The records that enforce something, ready to be matched against tool calls.
import { compileGlobs } from "@x/core/glob";
import type { MemoryRecord } from "../record/record.ts";
import { type Command, compileCommand, isWrittenAs } from "./commands.ts";
import { EXCEPT_NEW_FILES, splitExceptions } from "./enforcement.ts";

type Test<T> = (value: T) => boolean;

/** A record in force that stops something. Each test is absent if the record has no such part. */
export interface Rule {
  record: MemoryRecord;
  forbidsCommand?: Test<Command>;
  /** Files are named from the root, with `/`. */
  forbidsWrite?: Test<string>;
  /** `forbidsWrite` holds only for files that are in the last commit. */
  sparesNewFiles: boolean;
  /** Whether it may not be deleted or moved, which is also so if it may not be written. */
  forbidsDelete?: Test<string>;
  forbidsRead?: Test<string>;
  /** Whether a check or a question must come before this command. */
  guards?: Test<Command>;
  checks: Array<{ text: string; isRunBy: Test<Command> }>;
  /** Whether an edit of this file calls for the checks. Absent if any edit does. */
  watches?: Test<string>;
}

const compiled = /* @__PURE__ */ new WeakMap<MemoryRecord, Rule>();

const anyCommand = (texts?: string[]): Test<Command> | undefined => texts && compileCommand(texts.join(" or "));

function forbiddenCommand(texts: readonly string[] = []): Test<Command> | undefined {
  const { named, exceptions } = splitExceptions(texts);
  if (named.length === 0) return undefined;
  const isNamed = compileCommand(named.join(" or "));
  return (command) => isNamed(command) && !exceptions.some((text) => isWrittenAs(text, command));
}

/** A record's rule, or none if it stops nothing. */
export function ruleOf(record: MemoryRecord): Rule | undefined {
  const { forbids, before } = record.enforces;
  if (!forbids && !before) return undefined;
  const known = compiled.get(record);
  if (known) return known;
  const [forbidsWrite, keeps] = [forbids?.writes, forbids?.deletes].map((globs) => globs && compileGlobs(globs));
  const rule = {
    record,
    forbidsCommand: forbiddenCommand(forbids?.commands),
    forbidsWrite,
    sparesNewFiles: forbids?.writes?.includes(EXCEPT_NEW_FILES) ?? false,
    forbidsDelete:
      forbidsWrite && keeps ? (file: string) => forbidsWrite(file) || keeps(file) : (keeps ?? forbidsWrite),
    forbidsRead: forbids?.reads && compileGlobs(forbids.reads),
    guards: anyCommand(before?.commands),
    checks: (before?.checks ?? []).map((text) => ({ text, isRunBy: compileCommand(text) })),
    watches: before?.edits && compileGlobs(before.edits),
  };
  compiled.set(record, rule);
  return rule;
}
