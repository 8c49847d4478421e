// A record as the fields of a form, and back.
import { describeEnforcement, type MemoryRecord } from "@x/memory-governance";
import { fromParts, partsOf } from "@x/memory-governance/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import type { Firings } from "../memory/firings.ts";
import type { Inbox, InboxEdit } from "../memory/inbox.ts";

/** What a person can edit: the words, where they hold, when they come up and what they stop. */
export interface Draft {
  claim: string;
  level: "global" | "project" | "branch";
  paths: string[];
  exceptions: string[];
  words: string[];
  commands: string[];
  forbidCommands: string[];
  forbidWrites: string[];
  forbidDeletes: string[];
  forbidReads: string[];
  before: string[];
  checks: string[];
  edits: string[];
  ask: boolean;
}

export function draftOf({ claim, scope, exceptions, when, enforces }: MemoryRecord): Draft {
  const parts = partsOf(enforces);
  const list = (items: readonly string[] = []): string[] => [...items];
  return {
    claim,
    level: scope.level,
    paths: list(scope.paths),
    exceptions,
    words: list(when?.words),
    commands: list(when?.commands),
    forbidCommands: list(parts.forbidCommands),
    forbidWrites: list(parts.forbidWrites),
    forbidDeletes: list(parts.forbidDeletes),
    forbidReads: list(parts.forbidReads),
    before: list(parts.before),
    checks: list(parts.checks),
    edits: list(parts.edits),
    ask: parts.ask ?? false,
  };
}

const ENFORCING = [
  "forbidCommands",
  "forbidWrites",
  "forbidDeletes",
  "forbidReads",
  "before",
  "checks",
  "edits",
  "ask",
] as const;

/** The edit that these changed fields make. Fields that were left alone are not written, as they may have been shown masked. */
export function editOf(record: MemoryRecord, changed: Partial<Draft>): InboxEdit {
  const draft = { ...draftOf(record), ...changed };
  const has = (...names: ReadonlyArray<keyof Draft>): boolean => names.some((name) => name in changed);
  const place = draft.level === record.scope.level ? record.scope : { level: draft.level };
  return {
    ...(has("claim") && { claim: draft.claim }),
    ...(has("exceptions") && { exceptions: draft.exceptions }),
    ...(has("level", "paths") && { scope: { ...place, paths: draft.paths } }),
    ...(has("words", "commands") && { when: { words: draft.words, commands: draft.commands } }),
    // What it stops is what the person saw in the form, whatever the new words might imply.
    ...(has("claim", "paths", "commands", ...ENFORCING) && { enforces: fromParts(draft) }),
  };
}

/** What a record would stop with these changes, and where that would have been in past conversations. */
export async function tryDraft(
  libraries: WiredLibraries,
  inbox: Inbox,
  id: string,
  changed: Partial<Draft> = {},
): Promise<{ stops: string[]; firings?: Firings }> {
  const record = (await libraries.memory()).get(id);
  const { enforces = record.enforces } = editOf(record, changed);
  return { stops: describeEnforcement(enforces), firings: await inbox.firings(id, enforces) };
}
