import type { Arg } from "./arg.ts";
import type { Options } from "./options.ts";

/** Waymark's commands that run another. */
export type Wrapper = "run" | "guard" | "out exec";

/** Where a command's standard output goes. `shown` means that it reaches whoever started the command line. */
export type OutputUse = "shown" | "piped" | "redirected" | "substituted";

/** What a launcher, such as `env`, `xargs` or `sh -c`, goes on to run. */
export interface Launch {
  /** Programs with their arguments. */
  commands: Arg[][];
  /** Shell source. */
  script?: Arg;
  /** The options that the script's shell starts with, such as `-e`. */
  shellOptions?: string[];
  /** The launcher's own options. */
  options?: Options;
  /** `NAME=value` words that it adds to the environment. */
  variables?: Arg[];
  /** What it starts runs in this folder. */
  movesTo?: Arg;
  wrapper?: Wrapper;
  /** What it starts runs on another machine or in a container. */
  elsewhere?: boolean;
  /** It can succeed although what it started failed. */
  hidesStatus?: boolean;
}

/** A variable that is set before a command, or by itself. */
export interface Assignment {
  /** `NAME=value` as written, or the name alone for a loop's variable. */
  text: string;
  value?: Arg;
}

/** A file that a command's redirection opens. */
export interface Redirect {
  mode: "read" | "write" | "append";
  target: Arg;
}

/** One command that a line would run. */
export interface Call {
  /** The program and its arguments. There are none for a bare assignment or redirection, or for `[[ … ]]`. */
  words: Arg[];
  /** The program's name without its folder; empty if it is computed or there is none. */
  program: string;
  /** Its words, for a message. */
  text: string;
  assignments: Assignment[];
  redirects: Redirect[];
  /** A here-document or here-string. */
  stdin?: Arg;
  /** The shell's own `[[ … ]]` or `(( … ))`. */
  isTest?: boolean;
  /** What it starts. Those calls follow it in the list. */
  launch?: Launch;
  /** The call that starts it. */
  parent?: Call;
  /** The programs that start it, outermost first. */
  via: string[];
  /** The innermost of our wrappers that it runs in. */
  inside?: Wrapper;
  /** It runs on another machine or in a container. */
  elsewhere?: boolean;
  output: OutputUse;
  /** Its folder, absolute or relative to where the line starts; `undefined` if that cannot be known. */
  folder: string | undefined;
  /** What lets the line succeed although this command fails, such as `a pipe` or `||`. */
  hiddenBy?: string;
}

/** Every command of a line, launchers before what they launch. */
export interface ParsedCommand {
  calls: Call[];
  /** What did not parse, at any depth. If there is anything here, `calls` may be incomplete. */
  errors: string[];
}
