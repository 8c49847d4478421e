/** A question for the person. It takes at most four choices. */
export interface Dialog {
  text: string;
  choices: string[];
  /** What it is about, and what was asked before it. The program keeps nothing between two dialogs. */
  about: { id: string; revision: string; seen: string[] };
}

/** What the person chose, or typed in its place. */
export type Reply = Dialog["about"] & { answer: string };

/** A row of the conversation, as Claude Code shows it to a mod. A reply is one row for each of its blocks. */
export interface Row {
  role: "user" | "assistant";
  text: string;
  toolUses: Array<{ tool_use_id: string; tool: string; input: Record<string, unknown> }>;
  toolResults?: Array<{ tool_use_id: string; text: string; isError: boolean }>;
}

/** Why a fold is asked for: Claude Code is about to summarise, its cache has gone cold, or the person wants one. */
export type FoldReason = "compaction" | "idle" | "command";

/** What the hook's program answers, for each event that the mod sends it. */
export interface Answers {
  /** After a failed command: the text to show in its place, what to add, and a notice for the person. */
  ModFailure: { digest?: string; context: string; notice: string };
  /** The commands that a shell line would run inside our wrapper. */
  ModWrapped: { commands: string[] };
  /** Between turns: what is to replace the context, if a handoff waits, an item to ask about, and what the status line shows. */
  ModIdle: {
    summary?: string;
    toConfirm?: string;
    foldsWhenIdle: boolean;
    status: { inbox: number; pages: number; readOnly: boolean };
  };
  /** One step of `/memories`: what to tell the person, and what to ask them next. */
  ModMemories: { said?: string; dialog?: Dialog };
  /** The folded conversation, if that frees enough. A number is the place of a row that stays as it is. */
  ModFold: { rows?: Array<Row | number>; freedTokens: number; notice: string };
  /** The tools to defer. With `shortens`, bundled skills and agents are described briefly, except those in `used`. */
  ModPrompt: { deferred: string[]; shortens: boolean; used: string[] };
}
