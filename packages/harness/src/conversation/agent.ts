import { join } from "node:path";
import { byteLength, describeError } from "@x/core/internal";
import type { LedgerEntry } from "@x/ctx-store";
import type { Notebook } from "@x/handoff";
import type { Memory } from "@x/memory-governance";
import { reporterFor } from "../events.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { type Capabilities, capabilitiesOf } from "./capabilities.ts";
import type { ConversationOptions } from "./options.ts";
import { fileBackend } from "./state-file.ts";
import { ownState, type StateOwner, storedState } from "./state-owner.ts";

/** The agent behind one conversation. A feature or a tool picks the parts of this that it needs. */
export interface Agent {
  readonly id: string;
  /** Whose notebook it uses. */
  readonly task: string;
  readonly isChild: boolean;
  readonly libraries: WiredLibraries;
  readonly host: Capabilities;
  readonly state: StateOwner;
  /** Gives the person a notice with the next lifecycle call. */
  notify(message: string, undo?: string): void;
  /** Does a job that the event can do without. If it fails, the person is told, and the rest goes on. */
  attempt<T>(job: () => Promise<T>): Promise<T | undefined>;
  /** By the person's choice, or else by the settings. */
  isReadOnly(): Promise<boolean>;
  notebook(): Promise<Notebook>;
  /** The memory that this conversation proposes to. */
  memory(): Promise<Memory>;
  /** Messages that the user really typed, oldest first. */
  userMessages(): Promise<readonly string[]>;
  /** The same for a child too, whose task they describe though they give it no authority. */
  taskMessages(): Promise<readonly string[]>;
  addUserMessage(text: string): void;
  /** Enters text that we put in the context in the ledger, and gives it back. */
  charge(kind: LedgerEntry["kind"], text: string): Promise<string>;
}

export function openAgent(libraries: WiredLibraries, options: ConversationOptions, notify: Agent["notify"]): Agent {
  const { id, task = id, child: isChild = false } = options;
  const host = capabilitiesOf(options, reporterFor(libraries.options, options));
  const dir = join(libraries.workspace.home, "conversations");
  const { state: kept = options.persist ? "home" : undefined } = options;
  const state = ownState(kept === "home" ? fileBackend(dir, id) : storedState(kept), notify);
  const typed: string[] = [];
  let notebook: Notebook | undefined;
  return {
    id,
    task,
    isChild,
    libraries,
    host,
    state,
    notify,
    attempt: (job) => job().catch((error) => void notify(describeError(error))),
    async isReadOnly() {
      const chosen = state.readOnly();
      if (chosen !== undefined) return chosen;
      if (/^(1|true|on)$/i.test(libraries.env.WAYMARK_READONLY ?? "")) return true;
      const { policy } = await libraries.config();
      return policy?.readOnly === true;
    },
    async notebook() {
      notebook ??= await libraries.notebook(task, options.notebook);
      return notebook;
    },
    memory: () => (host.seesUser ? libraries.memory() : libraries.strictMemory()),
    userMessages: async () => (isChild ? [] : ((await options.userMessages?.()) ?? typed)),
    taskMessages: async () => (await (options.taskMessages ?? options.userMessages)?.()) ?? typed,
    addUserMessage: (text) => void typed.push(text),
    async charge(kind, text) {
      if (!text || !libraries.has("output")) return text;
      const { ledger } = await libraries.captures();
      ledger.record({ kind, shownBytes: byteLength(text) });
      return text;
    },
  };
}

/**
 * Gives each agent one value of a feature's own, such as its running jobs, that lasts only as long as this process.
 * What must outlast the process belongs in the agent's `state`.
 */
export function perAgent<T>(create: () => T): (agent: Pick<Agent, "state">) => T {
  const values = new WeakMap<StateOwner, T>();
  return ({ state }) => {
    if (!values.has(state)) values.set(state, create());
    return values.get(state) as T;
  };
}
