import { resolve } from "node:path";
import { shellQuote } from "@x/core/internal";
import { exact, launchOf } from "@x/core/launchers";
import { dropsFileNames, namedFiles, pathsToConsult, roleOf } from "./roles.ts";

/** A program and its arguments, or a line for the shell. */
export type Command = string | readonly string[];

/** What a command's text says about its output. */
export interface Purpose {
  /** The caller asked to read this. */
  reading: boolean;
  /** Another program's output, of which the caller has already chosen a part, as with `| tail -50`. */
  filtered?: boolean;
  /** The line also prints something that the caller asked to read, as `git diff; npm test` does. */
  partlyReading?: boolean;
  /** The names of the files that it reads. */
  files?: string[];
  /** Those that are here, and the settings that any of its programs is given, as absolute paths. */
  paths?: string[];
  /** Every word that may be a file here, its programs included, as an absolute path. */
  named?: string[];
  /** It prints files without their names, from a search or a list that is only known when it runs. */
  readsUnnamed?: boolean;
  /** The folders that its programs run in, from where the line starts. */
  folders?: string[];
  /** It builds, tests or lints. */
  check: boolean;
  /** A command whose exit status does not become the line's, and what hides it. */
  hidden?: string;
}

/** The script of `sh -c SCRIPT`, under any launchers. */
export function scriptOf(command: readonly string[]): string | undefined {
  let launch = launchOf(command.map(exact));
  while (launch && !launch.script && !launch.elsewhere) launch = launchOf(launch.commands[0] ?? []);
  return launch?.shellOptions && launch.script?.value;
}

/** A command as one line that a shell would run the same way. */
export function commandLine(command: Command): string {
  return typeof command === "string" ? command : command.map(shellQuote).join(" ");
}

/** With `declaredCheck`, the caller says that this is a check. */
export async function purposeOf(command: Command, declaredCheck: boolean, cwd = "."): Promise<Purpose> {
  const words = typeof command === "string" ? command.trim().split(/ +/) : command;
  // One program by itself is the common case, and needs no parser.
  const isPlain = words.every((word) => /^[\w@%+:,./-]+$/.test(word) && !/^-[a-z]*c$/.test(word));
  if (!isPlain || launchOf(words.map(exact)))
    return (await import("./script.ts")).purposeOfLine(command, declaredCheck, cwd);
  const role = roleOf(words);
  const named = words.map((word) => resolve(cwd, word));
  return {
    reading: role === "read" && !declaredCheck,
    files: role === "read" ? namedFiles([words]) : undefined,
    named,
    paths: pathsToConsult(named.slice(1), role === "read"),
    readsUnnamed: role === "read" && dropsFileNames(words),
    check: role === "check" || declaredCheck,
  };
}
