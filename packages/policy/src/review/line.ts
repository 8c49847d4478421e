import { type Call, parseCommand } from "@x/core/shell";
import { judgementsOf } from "./judge.ts";
import { isKnown } from "./programs/index.ts";
import type { Judgement } from "./rule.ts";

/** One command of a line, with what the table of programs says of it. */
export interface JudgedCall {
  call: Call;
  judgements: Judgement[];
}

/** A command line that has been parsed and judged. Give it in place of the text, and it is not parsed again. */
export interface CommandLine {
  source: string | readonly string[];
  calls: JudgedCall[];
  errors: string[];
}

/** Bash text, a program with its arguments, or what `readCommand` made of either. */
export type Command = string | readonly string[] | CommandLine;

/** Parses a command once, for any number of questions about it. It runs nothing, reads no file and never throws. */
export function readCommand(command: Command): CommandLine {
  if (typeof command !== "string" && "calls" in command) return command;
  const { calls, errors } = parseCommand(command, { isKnown });
  return { source: command, calls: calls.map((call) => ({ call, judgements: judgementsOf(call) })), errors };
}
