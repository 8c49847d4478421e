// A loop's state is stored as changes, so that a request's line stays small however long the conversation is.
import { isDeepStrictEqual } from "node:util";
import { applyChange, type ConversationState, type ListName, type StateChange } from "../conversation/state.ts";

type Field = keyof ConversationState;

/** These are about the files, the person or the standing prompt, so editing a message does not take them back. */
const LASTING: ReadonlySet<string> = new Set<Field>([
  "startedAt",
  "readOnly",
  "paused",
  "standing",
  "typedAt",
  "checks",
  "implementing",
  "implemented",
  "made",
  "madeFolders",
  "edits",
]);

/** A state in two parts. The time of the last request is in neither, since each line has its own. */
export interface SplitState {
  lasting: ConversationState;
  branch: ConversationState;
}

export function splitState({ lastRequestAt: _, ...state }: ConversationState): SplitState {
  const fields = Object.entries(state);
  return {
    lasting: Object.fromEntries(fields.filter(([name]) => LASTING.has(name))),
    branch: Object.fromEntries(fields.filter(([name]) => !LASTING.has(name))),
  };
}

export function withChanges(state: ConversationState, changes: readonly StateChange[] = []): ConversationState {
  return changes.reduce((before, change) => applyChange(before, change).state, state);
}

function changeOf(name: Field, before: ConversationState, after: ConversationState): StateChange {
  const was = before[name];
  const is = after[name];
  if (Array.isArray(was) && Array.isArray(is) && is.length > 0) {
    const old = new Set<unknown>(was);
    const growth = { add: name as ListName, items: is.filter((item) => !old.has(item)), keep: is.length };
    if (isDeepStrictEqual(withChanges(before, [growth])[name], is)) return growth;
  }
  return { set: { [name]: is ?? null } };
}

/** What turns one state into the other, or `undefined` if they are the same. */
export function changesBetween(before: ConversationState, after: ConversationState): StateChange[] | undefined {
  const names = Object.keys({ ...before, ...after }) as Field[];
  const changed = names.filter((name) => !isDeepStrictEqual(before[name], after[name]));
  return changed.length > 0 ? changed.map((name) => changeOf(name, before, after)) : undefined;
}
