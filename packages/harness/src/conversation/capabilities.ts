import type { Report } from "../events.ts";
import type { ConversationOptions } from "./options.ts";

/**
 * When a handoff replaces the context: at the end of the turn, at the host's next compaction, or only when the user
 * starts a new conversation.
 */
export type HandoffTiming = "turn-end" | "next-compaction" | "new-conversation";

/** What a host says that it can do. Each stands alone. One that changes during a conversation may be a getter. */
export interface HostCapabilities {
  /**
   * `turn-end`, the default, is for a host that acts on `cut`; `next-compaction` for one that only calls `contextCut`.
   * Under `new-conversation` we never learn of a cut, so every rerun gets a full digest.
   */
  readonly handoff?: HandoffTiming;
  /** It shows us what the user says. If not, every proposal waits for a person, in every review mode. True by default. */
  readonly seesUser?: boolean;
  /** It puts an `ask` action to the person. If not, they get a notice. True by default, except with `persist`. */
  readonly showsDialogs?: boolean;
  /** It lets a command be rewritten into the sandbox. If not, read-only mode goes by review alone. True by default. */
  readonly rewritesCommands?: boolean;
  /** It asks the user before a destructive command, so we need not stop one. */
  readonly asksBeforeDestroying?: boolean;
  /** It sends a tool's definition only once the model asks for it, so the definitions are no standing cost. */
  readonly defersTools?: boolean;
  /** Its `runChild` gives each child the standing prompt of a conversation, so the child's task need not repeat the rules. */
  readonly startsChildren?: boolean;
}

/** What the host can do. Features ask this, and never the options that it follows from. */
export interface Capabilities
  extends Required<HostCapabilities>,
    Pick<
      ConversationOptions,
      "cutTool" | "sandbox" | "hostRule" | "runChild" | "startJob" | "confirm" | "replyOf" | "originals"
    > {
  /** Tells its listeners of an event. */
  readonly report: Report;
  /** It says when the context is cut, so we know what the model can still see. */
  readonly reportsCuts: boolean;
  /** It keeps our state in its own history. */
  readonly keepsState: boolean;
}

/** Some of these change during a conversation, as when Codex's hooks become trusted, so each is read when needed. */
export function capabilitiesOf(options: ConversationOptions, report: Report): Capabilities {
  const { capabilities: given = {} } = options;
  const handoff = (): HandoffTiming => given.handoff ?? "turn-end";
  return {
    get handoff(): HandoffTiming {
      return handoff();
    },
    get reportsCuts(): boolean {
      return handoff() !== "new-conversation";
    },
    get seesUser(): boolean {
      return given.seesUser ?? true;
    },
    get showsDialogs(): boolean {
      return given.showsDialogs ?? !options.persist;
    },
    keepsState: typeof options.state === "object",
    rewritesCommands: given.rewritesCommands ?? true,
    asksBeforeDestroying: given.asksBeforeDestroying ?? false,
    defersTools: given.defersTools ?? false,
    startsChildren: given.startsChildren ?? false,
    report,
    originals: options.originals,
    cutTool: options.cutTool,
    sandbox: options.sandbox,
    hostRule: options.hostRule,
    runChild: options.runChild,
    confirm: options.confirm,
    replyOf: options.replyOf,
    startJob: options.startJob,
  };
}
