// The kinds of text that fill a context.
import { asArguments, type ToolCall } from "@x/core/internal";
import { reviewCommand } from "@x/policy";

/** The parts of a context, with their names for people. */
export const PARTS = {
  standing: "The host's prompt and tools",
  files: "Files that were read",
  commands: "Other command output",
  tools: "Other tools' results",
  model: "The model's replies and calls",
  user: "Your messages, and the host's",
} as const;

/** One part of a context. */
export type Part = keyof typeof PARTS;

/** Tokens, or what they cost, by part. */
export type Fill = Record<Part, number>;

export const emptyFill = (): Fill => ({ standing: 0, files: 0, commands: 0, tools: 0, model: 0, user: 0 });

/** Parsing a shell line is slow, so only those that may print a file are parsed. */
const MAY_PRINT_FILE = /(?:^|&&|;|\n)\s*(?:cat|sed|head|tail|nl|bat)\s+[^<>]/;

/** The files whose text a call's result shows. */
export function filesShownBy(call: ToolCall | undefined): readonly string[] {
  if (call?.kind === "read") return call.paths;
  if (call?.kind !== "shell" || !MAY_PRINT_FILE.test(call.command)) return [];
  const { commands, effect } = reviewCommand(call.command);
  if (effect !== "read-only") return [];
  return commands.flatMap(({ reads, program }) => (/grep$|^rg$/.test(program) ? [] : reads));
}

/** The part that a call's result belongs to. */
export function partOf(call: ToolCall | undefined, files = filesShownBy(call)): Part {
  if (call?.kind === "read" || files.length > 0) return "files";
  return call?.kind === "shell" || call?.name === "write_stdin" ? "commands" : "tools";
}

/** Whether a call only asks if a running command has more to show. */
export function isPoll({ name, args }: ToolCall): boolean {
  return name === "write_stdin" && !asArguments(args)?.chars;
}
