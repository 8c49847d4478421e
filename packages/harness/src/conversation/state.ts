import type { PressureState } from "@x/handoff";

/** A run of a check, or an edit that calls for another. `at` is in milliseconds. */
export type CheckEvent = [check: string, event: "passed" | "failed" | "hidden" | "edited", at: number];

/** One finished turn that is folded. A later entry for the same turn takes its place. */
export interface StoredFold {
  /** The id of its first message, and a hash of what it held. */
  turn: string;
  hash: string;
  /** Which of its exchanges stay, counting from 0. */
  kept: number[];
  /** The capture of the others, if there are any. */
  capture?: string;
  /** The replies that stay lose their reasoning. */
  dropsThinking?: true;
}

/** What a conversation carries from one event to the next. It holds ids and hashes, never text. */
export interface ConversationState {
  startedAt?: string;
  readOnly?: boolean;
  /** Digests are turned off. */
  paused?: boolean;
  /** The model has been shown a mask. */
  sawMask?: boolean;
  pressure?: PressureState;
  /** Records in the standing prompt. */
  standing?: string[];
  /** Records and decisions that this context has been given since. */
  told?: string[];
  /** Inbox items to ask the person about once the agent has finished. */
  toConfirm?: string[];
  /** When each of the latest typed messages arrived, by its hash. */
  typedAt?: Array<[hash: string, at: string]>;
  /** Calls that were stopped once, each as its hash and its reply, and those of them that have since been let through. */
  stopped?: string[];
  excused?: string[];
  /** How many replies with a stop have ended. */
  replies?: number;
  /** What has happened to the checks that rules ask for, oldest first. */
  checks?: CheckEvent[];
  /** Decisions made here whose anchors follow the edits, and those of them whose code has changed. */
  implementing?: string[];
  implemented?: string[];
  /** Hashes of the paths of files that this conversation made. */
  made?: string[];
  /** The same for folders, with the time at which the command that made each ended. */
  madeFolders?: Array<[path: string, at: number]>;
  /** For a file that it edited, hashes of the content before its run of edits and after the latest. */
  edits?: Array<[path: string, base: string, left: string]>;
  /** The id of a handoff whose cut waits for the end of the turn. */
  pendingCut?: string;
  /** The id of the handoff that this context goes on from. */
  handoff?: string;
  /** How many messages the user had typed when the agent last finished its work. */
  answered?: number;
  /** The capture of the latest command. */
  lastCapture?: string;
  /** With `sync`, the latest run of each check: hashes of its command and of its output, and its capture. */
  checkRuns?: Array<[command: string, output: string, capture: string]>;
  /** Results that `prepare` has replaced. */
  stubs?: Array<[message: string, hash: string, capture: string]>;
  /** Turns that it has folded. */
  folds?: StoredFold[];
  /** How many replies there had been when it last did either. */
  lastBatchAt?: number;
  /** In milliseconds. */
  lastRequestAt?: number;
}

/** The fields that are lists. */
export type ListName = {
  [Name in keyof ConversationState]-?: NonNullable<ConversationState[Name]> extends unknown[] ? Name : never;
}[keyof ConversationState];

export type ItemOf<Name extends ListName> = NonNullable<ConversationState[Name]>[number];

/** One change, as plain JSON. `null` removes a field, and `keep` bounds a list to its latest items. */
export type StateChange =
  | { set: { [Name in keyof ConversationState]?: ConversationState[Name] | null } }
  | { add: ListName; items: unknown[]; keep?: number };

/** Applies a change, and says which of the items that it adds were new. */
export function applyChange(
  state: ConversationState,
  change: StateChange,
): { state: ConversationState; added: unknown[] } {
  if ("set" in change) {
    const fields = Object.entries({ ...state, ...change.set }).filter(([, value]) => value !== null);
    return { state: Object.fromEntries(fields), added: [] };
  }
  const list: unknown[] = state[change.add] ?? [];
  const added = [...new Set(change.items)].filter((item) => !list.includes(item));
  const longer = [...list, ...added].slice(-(change.keep ?? Number.POSITIVE_INFINITY));
  return { state: { ...state, [change.add]: longer }, added };
}

/** Where a conversation's state is kept. Either call may throw. */
export interface StateBackend {
  read(): ConversationState;
  /** Stores a change, and gives the items that it was the first to add. */
  apply(change: StateChange): unknown[];
}
