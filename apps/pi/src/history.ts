// What Waymark keeps in Pi's session file. Entries there belong to a branch, so they follow /tree, /fork and resume.
import type { StateStorage } from "@x/core";
import type { ConversationState, NotebookStorage } from "@x/harness";
import { piUntypedMark } from "@x/harness/internal";
import type { Context, Entry, Pi } from "./host.ts";
import { textOf } from "./messages.ts";

const NOTEBOOK = "waymark-notebook";
const STATE = "waymark-state";
const MODES = "waymark-modes";

/** What only a person switches. */
export type Modes = Pick<ConversationState, "readOnly" | "paused">;
type Saved = ConversationState & { prompt?: string };

/** One branch of a session, as a conversation's storage. */
export interface History {
  notebook: NotebookStorage;
  state: StateStorage<ConversationState>;
  /** The standing prompt, if this branch has had one. */
  prompt: string | undefined;
  /** Writes what has changed. Call it at a turn's end, so that "told" is never stored ahead of the message that told. */
  flush(): void;
}

function dataOf(entries: readonly Entry[], type: string): unknown[] {
  return entries.flatMap((entry) => (entry.type === "custom" && entry.customType === type ? [entry.data] : []));
}

function fold<T extends object>(entries: readonly Entry[], type: string): T {
  const changes = (dataOf(entries, type) as Array<{ v?: number } | undefined>).filter((data) => data?.v === 1);
  const merged = Object.entries(Object.assign({}, ...changes));
  return Object.fromEntries(merged.filter(([key, value]) => key !== "v" && value !== null)) as T;
}

export function openHistory(pi: Pi, { sessionManager }: Context): History {
  let saved = fold<Saved>(sessionManager.getBranch(), STATE);
  let { prompt, ...current } = saved;
  const history: History = {
    prompt,
    notebook: {
      append: (entry) => pi.appendEntry(NOTEBOOK, entry),
      read: () => dataOf(sessionManager.getBranch(), NOTEBOOK),
    },
    state: {
      read: () => current,
      write(state) {
        current = state;
      },
    },
    flush() {
      const now: Saved = { ...current, prompt: history.prompt, readOnly: undefined, paused: undefined };
      const keys = Object.keys({ ...saved, ...now }) as Array<keyof Saved>;
      const changed = keys.filter((key) => JSON.stringify(now[key]) !== JSON.stringify(saved[key]));
      if (changed.length === 0) return;
      pi.appendEntry(STATE, { v: 1, ...Object.fromEntries(changed.map((key) => [key, now[key] ?? null])) });
      saved = now;
    },
  };
  return history;
}

/** Modes hold for the whole session, so that moving to another branch does not end read-only mode. */
export function readModes({ sessionManager }: Context): Modes {
  return fold<Modes>(sessionManager.getEntries(), MODES);
}

export function saveModes(pi: Pi, modes: Modes): void {
  pi.appendEntry(MODES, { v: 1, ...modes });
}

/** Whether the model has been told of read-only mode on this branch. */
export function mentionsMode({ sessionManager }: Context): boolean {
  return sessionManager
    .getBranch()
    .some(({ type, content }) => type === "custom_message" && String(content).includes("<waymark-mode>"));
}

/** Every message on this branch in the user's role. */
export function promptsOn({ sessionManager }: Context): string[] {
  return sessionManager.getBranch().flatMap(({ message }) => (message?.role === "user" ? [textOf(message)] : []));
}

/** The messages on this branch that a person typed. */
export function typedMessages(ctx: Context): string[] {
  const branch = ctx.sessionManager.getBranch();
  const marks = dataOf(branch, piUntypedMark("").customType) as Array<{ hash?: string } | undefined>;
  const untyped = new Set(marks.map((mark) => mark?.hash));
  return promptsOn(ctx).filter((text) => !untyped.has(piUntypedMark(text).data.hash));
}
