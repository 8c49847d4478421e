import type { Env, Workspace } from "@x/core";
import type { OwnEffect } from "@x/core/shell";
import type { WiredLibraries } from "@x/harness/internal";

/** One `--flag`. With `value` it takes an argument, which help shows under that name. */
export interface Option {
  help: string;
  value?: string;
  number?: true;
  multiple?: true;
  short?: string;
  /** What the command does when this flag is given, in place of its own `effect`. */
  effect?: OwnEffect;
}

export type Options = Record<string, Option>;

type Value<O extends Option> = O extends { value: string }
  ? O extends { multiple: true }
    ? string[]
    : O extends { number: true }
      ? number | undefined
      : string | undefined
  : boolean;

/** What a command is called with. */
export interface Call<O extends Options = Options> {
  flags: { [Name in keyof O]: Value<O[Name]> };
  /** Positional arguments, those after `--` included. */
  args: string[];
  json: boolean;
  yes: boolean;
  /** `Infinity` under `--all`, else the `--limit` given, else `fallback`. */
  limit(fallback: number): number;
  env: Env;
  workspace: Workspace;
  /** Each is opened when first asked for, and closed when the command ends. Their notices go to stderr. */
  libraries: WiredLibraries;
  /** Writes a line to stderr, unless it is empty. */
  warn(message: string): void;
}

/** What a command answers: `data` under `--json`, `text` otherwise. */
export interface Reply {
  data: unknown;
  text: string;
  exitCode?: number;
  /** Prints `text` byte for byte, adding no final newline and removing no control characters. */
  verbatim?: boolean;
}

export interface Command<O extends Options = Options> {
  summary: string;
  /** Decides whether an agent may run it, and whether read-only mode allows it. See `commands/effects.test.ts`. */
  effect: OwnEffect;
  /** The positional arguments as help shows them, such as `ID [RANGE]`. */
  usage?: string;
  /** The least and the most positional arguments. None by default. */
  arity?: readonly [min: number, max: number];
  /** More help, below the summary. */
  details?: string;
  example: string;
  options?: O;
  /** Takes `--limit` and `--all`. */
  list?: true;
  /** Flags end at the first positional argument, which starts another program's command line. */
  wraps?: true;
  /** The exit code when the command itself fails. 1 by default. */
  faultCode?: number;
  /** Returns only an exit code if it has written its own output. */
  run(call: Call<O>): Reply | number | Promise<Reply | number>;
}

/** A command that is loaded only when it is called. */
export interface Lazy {
  summary: string;
  load(): Promise<{ default: Entry }>;
}

export interface Group {
  summary: string;
  example: string;
  commands: Record<string, Entry | Lazy>;
}

export type Entry = Command | Group;

/** Declares a command, typing its flags from its options. */
export function command<const O extends Options = Record<never, Option>>(definition: Command<O>): Command {
  return definition as unknown as Command;
}
