/** One message of a conversation. */
export interface Turn {
  id: string;
  session: string;
  /** ISO time. */
  timestamp: string;
  /** `user`, `assistant` or `tool`. Any other role ranks as `assistant` does. */
  role: string;
  text: string;
}

/** The programs whose transcripts can be read. `custom` is an agent that is built on the harness. */
export type Host = "pi" | "codex" | "claude" | "custom";

/** A turn from a transcript, with secrets masked and Waymark's own text taken out. */
export interface TranscriptTurn extends Turn {
  /** A `tool` turn is one call and the two ends of its result. */
  role: "user" | "assistant" | "tool";
  /** A person wrote it: a user turn that did not come from an extension, a hook or a parent agent. */
  typed: boolean;
  /** Its line in the file, from 1. */
  line: number;
  /** It lies on a branch that the user went back from. */
  abandoned?: true;
  /** A fork copied it from the conversation that it came from. */
  inherited?: true;
}

/** What a transcript's first line says. */
export interface TranscriptInfo {
  id: string;
  host: Host;
  file: string;
  cwd: string;
  startedAt: string;
  /** The id of the conversation that it was forked from or spawned by. */
  parent?: string;
  /** The branch that it began on, if the host says. */
  branch?: string;
  /** A script started it, as with `codex exec`, so none of its prompts counts as typed. */
  scripted?: true;
  /** Who gave the prompts: a person, a parent agent, or the host's own upkeep, such as Codex's memory worker. */
  driver: "person" | "agent" | "host";
}
