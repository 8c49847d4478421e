import { shellQuote } from "@x/core";
import { programName, roleOf, unwrap } from "./roles.ts";

/** A program and its arguments, or a line for the shell. */
export type Command = string | readonly string[];

/** What a command's text says about its output. */
export interface Purpose {
  /** The caller asked to read this. */
  reading: boolean;
  /** It builds, tests or lints. */
  check: boolean;
  /** A check whose exit status does not become the command's, and what hides it. */
  hidden?: string;
}

/** The script of `sh -c SCRIPT` and its like, with the options given to the shell. */
export function scriptOf(command: readonly string[]): { script: string; options: string } | undefined {
  const [program = "", ...args] = unwrap(command);
  const at = args.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
  const script = args[at + 1];
  if (!/^(?:ba|da|z|k)?sh$/.test(programName(program)) || at < 0 || script === undefined) return undefined;
  return { script, options: args.slice(0, at + 1).join(" ") };
}

/** A command as one line that a shell would run the same way. */
export function commandLine(command: Command): string {
  return typeof command === "string" ? command : command.map(shellQuote).join(" ");
}

/** With `declaredCheck`, the caller says that this is a check, so any program in it but a filter counts as one. */
export async function purposeOf(command: Command, declaredCheck: boolean): Promise<Purpose> {
  const shell = typeof command === "string" ? { script: command, options: "" } : scriptOf(command);
  if (shell && /[|&;()<>\n'"\\!={]/.test(shell.script)) {
    return (await import("./script.ts")).purposeOfScript(shell.script, shell.options, declaredCheck);
  }
  const role = roleOf(shell ? shell.script.trim().split(/\s+/) : (command as string[]));
  return { reading: role === "read" && !declaredCheck, check: role === "check" || declaredCheck };
}
