/** A question for the person. It takes at most four choices. */
export interface Dialog {
  text: string;
  choices: string[];
  /** What it is about, and what was asked before it. The program keeps nothing between two dialogs. */
  about: { id: string; revision: string; seen: string[] };
}

/** What the person chose, or typed in its place. */
export type Reply = Dialog["about"] & { answer: string };

/** What the hook's program answers, for each event that the mod sends it. */
export interface Answers {
  /** After a failed command: the text to show in its place, what to add, and a notice for the person. */
  ModFailure: { digest?: string; context: string; notice: string };
  /** The commands that a shell line would run inside our wrapper. */
  ModWrapped: { commands: string[] };
  /** Between turns: what is to replace the context, if a handoff waits, an item to ask about, and what the status line shows. */
  ModIdle: { summary?: string; toConfirm?: string; status: { inbox: number; pages: number; readOnly: boolean } };
  /** One step of `/memories`: what to tell the person, and what to ask them next. */
  ModMemories: { said?: string; dialog?: Dialog };
}
