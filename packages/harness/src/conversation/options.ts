import type { StateStorage } from "@x/core";
import type { NotebookStorage, RunChild } from "@x/handoff";
import type { OnEvent } from "../events.ts";
import type { Original } from "../features/output/originals.ts";
import type { HostCapabilities } from "./capabilities.ts";
import type { OwnTool } from "./own-tools.ts";
import type { ConversationState } from "./state.ts";

/** Options of `harness.conversation`. */
export interface ConversationOptions {
  /** The host's id for this agent's context. A child agent has its own. */
  id: string;
  /** Whose notebook it uses: by default its own id. */
  task?: string;
  /**
   * `lean` lists a gateway and `waymark_output`, with a short policy, for under 650 tokens. `call` still takes every
   * tool by its own name. `full`, the default, lists them all.
   */
  toolset?: "lean" | "full";
  /** Tools that this conversation does not get, such as `waymark_run`. */
  omitTools?: readonly string[];
  /** Is told what Waymark does in this conversation. */
  onEvent?: OnEvent;
  /** For a host that keeps whole results: by a capture's id, what it held. A capture that is missing is made again from that. */
  originals?: () => ReadonlyMap<string, () => Original | undefined>;
  /** A child agent cannot spawn or hand off, and nothing that it is told counts as the user's words. */
  child?: boolean;
  /** What the host can and cannot do. */
  capabilities?: HostCapabilities;
  /** The notebook's storage, if the host keeps it. By default a file in the home. */
  notebook?: NotebookStorage;
  /**
   * Where it keeps what it has been told. `home` is a file in Waymark's home. A storage of your own, such as the host's
   * history, lets it follow branches and resumes, and is given plain JSON. By default it lasts as long as this object.
   */
  state?: "home" | StateStorage<ConversationState>;
  /** The host starts a new process for each event. So no question can wait for a turn's end, and `state` defaults to `home`. */
  persist?: boolean;
  /** For a host that has no event at the end of a reply: names the reply that a call is from. */
  replyOf?: (callId: string) => string;
  /** Messages that the user really typed, oldest first. By default, those given to `userMessage` with `typed`. */
  userMessages?: () => readonly string[] | Promise<readonly string[]>;
  /** Messages that set the task, if more than `userMessages`: a script's prompts do, though they have no authority. */
  taskMessages?: () => readonly string[] | Promise<readonly string[]>;
  /** Tools of your own. They are listed beside Waymark's, and `call` runs them under the guard and the digest. */
  tools?: readonly OwnTool[];
  /** Asks your person before a command that cannot be undone, in place of stopping the model once. */
  confirm?: (request: { command: string; reason: string }) => boolean | Promise<boolean>;
  /** Runs a child agent. Without it there is no spawn tool. */
  runChild?: RunChild;
  /**
   * For a host whose own shell is the run tool: passes a command through that shell and its gates, as
   * `waymark run --background`, and gives the capture's id. With it there is a `waymark_job` tool.
   */
  startJob?: (command: string) => Promise<string>;
  /** A tool of the host's, which the user may have turned on, with which the model can cut the context itself. */
  cutTool?: string;
  /** Puts a shell line of `waymark_run` inside the host's sandbox, as a program and its arguments. */
  sandbox?: (command: string, cwd: string) => readonly string[];
  /**
   * For a host whose approval rules cannot see inside our wrapper. Names the rule that a command's leading words match,
   * if any; `exact` is false when more words follow that cannot be known.
   */
  hostRule?: (words: readonly string[], exact: boolean) => string | undefined | Promise<string | undefined>;
}
