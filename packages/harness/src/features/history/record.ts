// What `prepare` must remember, so that a conversation which is reopened sends the same bytes as before.
import { join } from "node:path";
import { hashOf } from "@x/core/internal";
import type { ToolTurn } from "@x/handoff";
import type { Agent } from "../../conversation/agent.ts";
import type { ConversationState, ItemOf, StoredFold } from "../../conversation/state.ts";
import { fileBackend } from "../../conversation/state-file.ts";

type Stored = Pick<ConversationState, "stubs" | "folds" | "lastBatchAt" | "lastRequestAt">;

export interface EditRecord extends Readonly<Omit<Stored, "stubs" | "folds">> {
  /** The capture behind the stub for this very result, if it has been replaced. */
  captureFor(message: ToolTurn): string | undefined;
  /** The latest fold of the turn that starts with this message. */
  foldFor(id: string): StoredFold | undefined;
  /** Throws if it cannot be stored, and then nothing has changed. */
  addBatch(stubs: ReadonlyArray<{ message: ToolTurn; capture: string }>, folds: StoredFold[], replies: number): void;
  noteRequest(now: number): void;
  /** The host has gone to another branch of its history, whose edits are not these. */
  isOutdated(): boolean;
}

const fingerprint = ({ text, callId }: ToolTurn): string => hashOf(`${callId}\n${text}`, 8);

/** It is kept in the host's own history if the host offers that, and otherwise in the home. */
export function openEditRecord({
  id,
  libraries,
  host,
  state,
}: Pick<Agent, "id" | "libraries" | "host" | "state">): EditRecord {
  const file = host.keepsState
    ? undefined
    : fileBackend(join(libraries.workspace.home, "conversations"), `${id} stubs`);
  const {
    stubs: stored = [],
    folds: storedFolds = [],
    lastBatchAt,
    lastRequestAt,
  }: Stored = file?.read() ?? state.read();
  const stubs = new Map(stored.map(([message, hash, capture]) => [message, { hash, capture }]));
  const folds = new Map(storedFolds.map((fold) => [fold.turn, fold]));
  const store = (set: Stored): void => (file ? void file.apply({ set }) : state.set(set));
  const markOf = (now: Stored): string =>
    JSON.stringify([now.lastBatchAt, now.stubs?.length, now.stubs?.at(-1), now.folds?.at(-1)]);
  let mark = markOf(state.read());
  function add<Name extends "stubs" | "folds">(name: Name, items: Array<ItemOf<Name>>): void {
    if (items.length === 0) return;
    if (file) file.apply({ add: name, items });
    else state.add(name, items);
  }
  const record = {
    isOutdated: (): boolean => !file && markOf(state.read()) !== mark,
    lastBatchAt,
    lastRequestAt,
    captureFor(message: ToolTurn): string | undefined {
      const stub = stubs.get(message.id);
      return stub?.hash === (stub && fingerprint(message)) ? stub?.capture : undefined;
    },
    foldFor: (turn: string) => folds.get(turn),
    addBatch(added: Parameters<EditRecord["addBatch"]>[0], folded: StoredFold[], replies: number): void {
      const items = added.map(({ message, capture }): [string, string, string] => [
        message.id,
        fingerprint(message),
        capture,
      ]);
      // Folds go first, since a stub may be safe only once a fold has removed the reasoning after it.
      add("folds", folded);
      add("stubs", items);
      store({ lastBatchAt: replies });
      for (const [message, hash, capture] of items) stubs.set(message, { hash, capture });
      for (const fold of folded) folds.set(fold.turn, fold);
      record.lastBatchAt = replies;
      mark = markOf(state.read());
    },
    noteRequest(now: number): void {
      record.lastRequestAt = now;
      store({ lastRequestAt: now });
    },
  };
  return record;
}
