import { join } from "node:path";
import { byteLength, describeError, fileState, type StateStorage } from "@x/core";
import type { LedgerEntry } from "@x/ctx-store";
import type { Notebook, NotebookStorage, PressureState, RunChild, Spawner } from "@x/handoff";
import type { Memory } from "@x/memory-governance";
import type { Policy } from "@x/policy";
import type { Wiring } from "../libraries.ts";
import { catalogueFor } from "../tools/catalogue.ts";
import type { Tool } from "../tools/tool.ts";

/** Options of `harness.conversation`. */
export interface ConversationOptions {
  /** The host's id for this agent's context. A child agent has its own. */
  id: string;
  /** Whose notebook it uses: by default its own id. */
  task?: string;
  /** A child agent cannot spawn or hand off, and nothing that it is told counts as the user's words. */
  child?: boolean;
  /** The notebook's storage, if the host keeps it. By default a file in the home. */
  notebook?: NotebookStorage;
  /** Keep what has been told in a file, for a host that starts a new process for each event. */
  persist?: boolean;
  /** Keeps what has been told in the host's own history, so that it follows branches and resumes. It is plain JSON. */
  state?: StateStorage<ConversationState>;
  /** Messages that the user really typed, oldest first. By default, those given to `userMessage` with `typed`. */
  userMessages?: () => readonly string[] | Promise<readonly string[]>;
  /** Whether the host can see what the user says. If not, every proposal waits for a person, in every review mode. */
  hasTranscript?: () => boolean;
  /** Whether the host calls `contextCut`. If not, no rerun is told as a change, and a handoff is only saved. True by default. */
  reportsCuts?: boolean;
  /** Runs a child agent. Without it there is no spawn tool. */
  runChild?: RunChild;
  /** Whether the host acts on `cut`. If not, a handoff is saved and given back after the next `contextCut`. True by default. */
  canCut?: boolean;
  /** A tool of the host's, which the user may have turned on, with which the model can cut the context itself. */
  cutTool?: string;
  /** Puts a shell line of `waymark_run` inside the host's sandbox, as a program and its arguments. */
  sandbox?: (command: string, cwd: string) => readonly string[];
  /** Whether a command may be rewritten into the sandbox. If not, read-only mode goes by review alone. True by default. */
  canRewrite?: boolean;
  /** Whether a destructive command is stopped once for the policy's review. Turn it off in a host that asks by itself. */
  reviewDestructive?: boolean;
  /**
   * For a host whose approval rules cannot see inside our wrapper. Names the rule that a command's leading words match,
   * if any; `exact` is false when more words follow that cannot be known.
   */
  hostRule?: (words: readonly string[], exact: boolean) => string | undefined | Promise<string | undefined>;
}

/** What a conversation carries from one event to the next. It holds ids and hashes, never text. */
export interface ConversationState {
  startedAt?: string;
  readOnly?: boolean;
  /** Digests are turned off. */
  paused?: boolean;
  pressure?: PressureState;
  /** Records in the standing prompt. */
  standing?: string[];
  /** Records and decisions that this context has been given since. */
  told?: string[];
  /** When each of the latest typed messages arrived, by its hash. */
  heard?: Array<[hash: string, at: string]>;
  /** Hashes of destructive commands that were stopped once. */
  stopped?: string[];
}

/** One conversation, as the lifecycle and the tools see it. */
export interface Session {
  wiring: Wiring;
  options: ConversationOptions;
  task: string;
  tools(): readonly Tool[];
  state(): ConversationState;
  update(change: ConversationState): void;
  isReadOnly(): Promise<boolean>;
  notebook(): Promise<Notebook>;
  policy(): Promise<Policy>;
  userMessages(): Promise<readonly string[]>;
  /** The memory that this conversation proposes to. */
  memory(): Promise<Memory>;
  /** Enters text that we put in the context in the ledger, and gives it back. */
  charge(kind: LedgerEntry["kind"], text: string): Promise<string>;
  /** What lives only as long as this object. */
  live: {
    typed: string[];
    /** The standing prompt, once made. */
    standing?: string;
    /** The id of a handoff that waits for the turn's end. */
    handoff?: string;
    /** Candidates from the user's own words, to confirm when the agent settles. */
    toConfirm: string[];
    /** Background captures that it started. */
    jobs: string[];
    spawner?: Promise<Spawner>;
    percent?: number;
    high?: boolean;
    notices: string[];
  };
}

export function openSession(wiring: Wiring, options: ConversationOptions): Session {
  const { workspace, clock } = wiring;
  const task = options.task ?? options.id;
  const live: Session["live"] = { typed: [], toConfirm: [], jobs: [], notices: [] };
  const stored: StateStorage<ConversationState> | undefined = options.persist
    ? fileState(join(workspace.home, "conversations"), options.id)
    : options.state;
  let held: ConversationState = {};
  let policy: Promise<Policy> | undefined;
  let notebook: Notebook | undefined;
  const state = (): ConversationState => stored?.read() ?? held;
  const tools = (): readonly Tool[] => catalogueFor(wiring, options);
  return {
    wiring,
    options,
    task,
    live,
    tools,
    state,
    update(change) {
      held = { ...state(), ...change };
      try {
        stored?.write(held);
      } catch (error) {
        live.notices.push(describeError(error));
      }
    },
    isReadOnly: async () =>
      state().readOnly ??
      (/^(1|true|on)$/i.test(wiring.env.WAYMARK_READONLY ?? "") || (await wiring.config()).policy?.readOnly === true),
    async notebook() {
      const { fileNotebookStorage, openNotebook } = await import("@x/handoff");
      notebook ??= openNotebook({
        storage: options.notebook ?? fileNotebookStorage({ dir: workspace.stateDir, task, clock }),
        clock,
      });
      return notebook;
    },
    policy() {
      policy ??= import("@x/policy").then(({ loadPolicy, policyDirs }) =>
        loadPolicy({
          dirs: policyDirs(workspace),
          tools: tools().map(({ name }) => name),
          command: wiring.options.command ?? false,
        }),
      );
      return policy;
    },
    userMessages: async () => (options.child ? [] : ((await options.userMessages?.()) ?? live.typed)),
    memory: () => (options.hasTranscript?.() === false ? wiring.strictMemory() : wiring.memory()),
    async charge(kind, text) {
      if (text && wiring.has("output")) (await wiring.captures()).ledger.record({ kind, shownBytes: byteLength(text) });
      return text;
    },
  };
}
