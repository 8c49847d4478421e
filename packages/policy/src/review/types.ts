/** What a command does. `person-only` is a Waymark command that speaks for the user. */
export type Effect = "read-only" | "writing" | "unknown" | "destructive" | "person-only";

/** Waymark's commands that run another. */
export type Wrapper = "run" | "guard" | "out exec";

/** Where a command's standard output goes. `shown` means that it reaches whoever started the command line. */
export type OutputUse = "shown" | "piped" | "redirected" | "substituted";

/** One command that would run. */
export interface ReviewedCommand {
  /** Its words, for a message. */
  text: string;
  /** The program's name without its folder; empty if it is computed, or for a bare redirection or assignment. */
  program: string;
  /** Its exact arguments, program first. Absent if any depends on a variable, a glob, a substitution or input. */
  argv?: string[];
  /** The leading words that are exact: all of `argv` when there is one. Enough to match a prefix rule. */
  prefix: string[];
  effect: Effect;
  reason: string;
  /** The programs that start it, outermost first, such as `["xargs", "sh"]`. */
  via: string[];
  /** Present when this command is one of our wrappers. */
  wrapper?: Wrapper;
  /** Present when it runs inside one of our wrappers: the innermost. */
  inside?: Wrapper;
  output: OutputUse;
  /** Files that it plainly reads, relative to the folder that the command line starts in, or absolute. */
  reads: string[];
  /** Files and folders that it plainly changes or deletes, named in the same way. */
  writes: string[];
}

/** What a command line would do. */
export interface Review {
  /** The gravest effect among the commands, and at least `unknown` if anything does not parse. */
  effect: Effect;
  reason: string;
  /** Launchers such as `env` come before what they launch. */
  commands: ReviewedCommand[];
  /** What did not parse, at any depth. If there is anything here, `commands` may be incomplete. */
  errors: string[];
}
