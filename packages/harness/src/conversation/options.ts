import type { StateStorage } from "@x/core";
import type { NotebookStorage, RunChild } from "@x/handoff";
import type { ConversationState } from "./state.ts";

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
