import { exact } from "./arg.ts";
import type { ParsedCommand } from "./call.ts";
import type { Place } from "./place.ts";
import { type Walk, walkCall, walkScript } from "./walk.ts";
import { startingVariables } from "./words.ts";

/** Options of `parseCommand`. */
export interface ParseOptions {
  /**
   * Whether the caller knows what a program does. The arguments of any other are searched for `sh -c` and for Waymark's
   * own command, since it may be a launcher that we have not heard of.
   */
  isKnown(program: string): boolean;
}

/** PowerShell's way to run a quoted path. In Bash, `&` cannot stand there. */
const CALL_OPERATOR = /(?<=^\s{0,9}|; )& (?=['"\w.])/g;
const MAX_LENGTH = 1 << 20;

/** Finds every command that a Bash line, or a program with its arguments, would run. It runs nothing and never throws. */
export function parseCommand(command: string | readonly string[], { isKnown }: ParseOptions): ParsedCommand {
  const walk: Walk = { calls: [], errors: [], source: "", variables: startingVariables(), isKnown };
  const place: Place = { via: [], output: "shown", shell: { folder: ".", errexit: false, pipefail: false } };
  try {
    if (typeof command !== "string") walkCall(walk, place, command.map(exact));
    else if (command.length > MAX_LENGTH) walk.errors.push("it is longer than 1 MiB");
    else if (command.includes("\0")) walk.errors.push("it holds a NUL byte");
    else walkScript(walk, place, command.replace(CALL_OPERATOR, ""));
  } catch (error) {
    walk.errors.push(error instanceof RangeError ? "it is nested too deeply" : String(error));
  }
  return { calls: walk.calls, errors: walk.errors };
}
