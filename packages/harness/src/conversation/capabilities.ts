import type { ConversationOptions } from "./options.ts";

/**
 * When a handoff replaces the context: at the end of the turn, at the host's next compaction, or only when the user
 * starts a new conversation.
 */
export type HandoffTiming = "turn-end" | "next-compaction" | "new-conversation";

/** What the host can do. Features ask this, and never the options that it follows from. */
export interface Capabilities extends Pick<ConversationOptions, "cutTool" | "sandbox" | "hostRule" | "runChild"> {
  readonly handoff: HandoffTiming;
  /** It says when the context is cut, so we know what the model can still see. */
  readonly reportsCuts: boolean;
  /** It shows us what the user says. */
  readonly seesUser: boolean;
  /** One process serves the whole conversation, so a question can wait for the end of a turn. */
  readonly staysRunning: boolean;
  readonly rewritesCommands: boolean;
  /** It asks the user before a destructive command, so we need not stop one. */
  readonly asksBeforeDestroying: boolean;
}

/** Some of these change during a conversation, as when Codex's hooks become trusted, so each is read when needed. */
export function capabilitiesOf(options: ConversationOptions): Capabilities {
  return {
    get handoff(): HandoffTiming {
      if (options.reportsCuts === false) return "new-conversation";
      return options.canCut === false ? "next-compaction" : "turn-end";
    },
    get reportsCuts(): boolean {
      return options.reportsCuts !== false;
    },
    get seesUser(): boolean {
      return options.hasTranscript?.() !== false;
    },
    staysRunning: !options.persist,
    rewritesCommands: options.canRewrite !== false,
    asksBeforeDestroying: options.reviewDestructive === false,
    cutTool: options.cutTool,
    sandbox: options.sandbox,
    hostRule: options.hostRule,
    runChild: options.runChild,
  };
}
