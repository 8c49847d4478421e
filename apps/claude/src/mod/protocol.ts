/** What the hook's program answers, for each event that the mod sends it. */
export interface Answers {
  /** After a failed command: the text to show in its place, what to add, and a notice for the person. */
  ModFailure: { digest?: string; context: string; notice: string };
  /** The commands that a shell line would run inside our wrapper. */
  ModWrapped: { commands: string[] };
  /** Between turns: what is to replace the context, if a handoff waits, and what the status line shows. */
  ModIdle: { summary?: string; status: { inbox: number; pages: number; readOnly: boolean } };
}
