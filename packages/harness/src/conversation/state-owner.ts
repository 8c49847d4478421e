import { describeError, type StateStorage } from "@x/core";
import {
  applyChange,
  type ConversationState,
  type ItemOf,
  type ListName,
  type StateBackend,
  type StateChange,
} from "./state.ts";

/** The only way to read or change a conversation's state. Each change is one step, so parallel calls lose nothing. */
export interface StateOwner {
  /** The state now. If its storage cannot be read, the last that was seen. */
  read(): Readonly<ConversationState>;
  /** The person's choice of read-only mode, if any. It throws if that cannot be known, so that a guard refuses. */
  readOnly(): boolean | undefined;
  /** Sets fields. `undefined` removes one. */
  set(fields: ConversationState): void;
  /** Adds items to a list, and gives those that it lacked. Of parallel callers, only one is given each item. */
  add<Name extends ListName>(list: Name, items: readonly ItemOf<Name>[], keep?: number): ItemOf<Name>[];
}

/** State in a host's own storage, or in memory if it has none. */
export function storedState(storage?: StateStorage<ConversationState>): StateBackend {
  let held: ConversationState = {};
  const read = (): ConversationState => storage?.read() ?? held;
  return {
    read,
    apply(change) {
      const { state, added } = applyChange(read(), change);
      storage?.write(state);
      held = state;
      return added;
    },
  };
}

/** A change that cannot be stored still holds in this process, and is stored with the next one that can be. */
export function ownState(backend: StateBackend, notify: (message: string) => void): StateOwner {
  const unsaved: StateChange[] = [];
  let lastSeen: ConversationState = {};

  const withUnsaved = (stored: ConversationState): ConversationState =>
    unsaved.reduce((state, change) => applyChange(state, change).state, stored);

  function read(): ConversationState {
    try {
      lastSeen = backend.read();
    } catch (error) {
      notify(describeError(error));
    }
    return withUnsaved(lastSeen);
  }

  function apply(change: StateChange): unknown[] {
    try {
      for (; unsaved[0]; unsaved.shift()) backend.apply(unsaved[0]);
      return backend.apply(change);
    } catch (error) {
      notify(describeError(error));
      const { added } = applyChange(read(), change);
      unsaved.push(change);
      return added;
    }
  }

  return {
    read,
    readOnly: () => withUnsaved({}).readOnly ?? backend.read().readOnly,
    set(fields) {
      const entries = Object.entries(fields).map(([name, value]) => [name, value ?? null]);
      apply({ set: Object.fromEntries(entries) });
    },
    add: (list, items, keep) => (items.length > 0 ? (apply({ add: list, items: [...items], keep }) as never) : []),
  };
}
