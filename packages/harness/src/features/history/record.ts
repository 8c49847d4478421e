// What `prepare` must remember, so that a conversation which is reopened sends the same bytes as before.
import { join } from "node:path";
import { hashOf } from "@x/core/internal";
import type { ToolTurn } from "@x/handoff";
import type { Agent } from "../../conversation/agent.ts";
import type { ConversationState } from "../../conversation/state.ts";
import { fileBackend } from "../../conversation/state-file.ts";

type Stored = Pick<ConversationState, "stubs" | "lastBatchAt" | "lastRequestAt">;

export interface StubRecord extends Readonly<Omit<Stored, "stubs">> {
  /** The capture behind the stub for this very result, if it has been replaced. */
  captureFor(message: ToolTurn): string | undefined;
  /** Throws if it cannot be stored, and then nothing has changed. */
  addBatch(stubs: ReadonlyArray<{ message: ToolTurn; capture: string }>, replies: number): void;
  noteRequest(now: number): void;
  /** The host has gone to another branch of its history, whose stubs are not these. */
  isOutdated(): boolean;
}

const fingerprint = ({ text, callId }: ToolTurn): string => hashOf(`${callId}\n${text}`, 8);

/** It is kept in the host's own history if the host offers that, and otherwise in the home. */
export function openStubRecord({
  id,
  libraries,
  host,
  state,
}: Pick<Agent, "id" | "libraries" | "host" | "state">): StubRecord {
  const file = host.keepsState
    ? undefined
    : fileBackend(join(libraries.workspace.home, "conversations"), `${id} stubs`);
  const { stubs: stored = [], lastBatchAt, lastRequestAt }: Stored = file?.read() ?? state.read();
  const stubs = new Map(stored.map(([message, hash, capture]) => [message, { hash, capture }]));
  const store = (set: Stored): void => (file ? void file.apply({ set }) : state.set(set));
  const markOf = (now: Stored): string => `${now.lastBatchAt} ${now.stubs?.length} ${now.stubs?.at(-1)}`;
  let mark = markOf(state.read());
  const record = {
    isOutdated: (): boolean => !file && markOf(state.read()) !== mark,
    lastBatchAt,
    lastRequestAt,
    captureFor(message: ToolTurn): string | undefined {
      const stub = stubs.get(message.id);
      return stub?.hash === (stub && fingerprint(message)) ? stub?.capture : undefined;
    },
    addBatch(added: Parameters<StubRecord["addBatch"]>[0], replies: number): void {
      const items = added.map(({ message, capture }): [string, string, string] => [
        message.id,
        fingerprint(message),
        capture,
      ]);
      if (file) file.apply({ add: "stubs", items });
      else state.add("stubs", items);
      store({ lastBatchAt: replies });
      for (const [message, hash, capture] of items) stubs.set(message, { hash, capture });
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
