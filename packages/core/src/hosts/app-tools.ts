// The classifier for the tools of someone's own agent.
import { asArguments, type ToolEffect, type ToolKind, type ToolRequest } from "../tool-call.ts";
import { commandLine } from "./call-parts.ts";
import { isNamedAsWriter, pathsInArguments, unknownTool, wordsOfName } from "./unknown-tool.ts";

/** What an app says of a tool: its kind, or a function that says from the arguments what a call does. */
// biome-ignore lint/suspicious/noExplicitAny: each tool has arguments of its own shape, which only the app knows.
export type ToolDeclaration = ToolKind | ((args: any) => ToolEffect);

/** The arguments in which shell tools take their command. */
export const COMMAND_KEYS: readonly string[] = ["command", "cmd", "script"];

const SHELL_WORD = /^(?:bash|sh|shell|exec|execute|terminal|run|command|cmd)$/;
const READ_VERB = /^(?:read|view|cat|open)$/;
const FILE_WORD = /^(?:files?|text|source|contents?|lines|range|multiple|many|local|workspace|fs|tool)$/;

function shellEffect(args: Record<string, unknown>): (ToolEffect & { kind: "shell" }) | undefined {
  const given = COMMAND_KEYS.map((key) => args[key]).find((value) => commandLine(value) !== undefined);
  const command = commandLine(given);
  if (command === undefined) return undefined;
  const cwd = [args.cwd, args.workdir].find((folder) => typeof folder === "string");
  return { kind: "shell", command, ...(cwd && { cwd }), ...(Array.isArray(given) && { keepsCommand: true }) };
}

function declaredEffect(declared: ToolDeclaration, request: ToolRequest): ToolEffect {
  const args = asArguments(request.args) ?? {};
  if (declared === "other") return { kind: "other", readOnly: request.annotations?.readOnlyHint };
  if (declared === "shell") return shellEffect(args) ?? { kind: "other" };
  if (typeof declared === "string") return { kind: declared, paths: pathsInArguments(request.args) };
  const effect = declared(asArguments(request.args) ?? request.args);
  if (effect.kind !== "shell") return effect;
  // Another line can be put in only where we can see which argument holds this one.
  return { ...effect, keepsCommand: !COMMAND_KEYS.some((key) => args[key] === effect.command) };
}

/** A name counts as a reader's only if it says nothing else: `read_file` does, and `read_and_archive` does not. */
function isPlainRead({ name, annotations }: ToolRequest, args: Record<string, unknown>): boolean {
  if (annotations?.readOnlyHint === false) return false;
  const words = wordsOfName(name);
  // Anthropic's editor has had several names, and does both jobs.
  if (/str_replace|text_?editor/i.test(name)) return args.command === "view";
  return (
    words.some((word) => READ_VERB.test(word)) && words.every((word) => READ_VERB.test(word) || FILE_WORD.test(word))
  );
}

/** What a call does: as the app has `declared`, or else as its name, arguments and annotations show. */
export function classifyAppTool(request: ToolRequest, declared?: ToolDeclaration): ToolEffect {
  if (declared) return declaredEffect(declared, request);
  const { name, annotations } = request;
  if (name.startsWith("waymark")) return { kind: "other" };
  const args = asArguments(request.args) ?? {};
  const shell = wordsOfName(name).some((word) => SHELL_WORD.test(word)) && shellEffect(args);
  if (shell) return shell;
  const paths = pathsInArguments(request.args);
  if (paths.length > 0 && isPlainRead(request, args)) return { kind: "read", paths };
  if (paths.length > 0 && isNamedAsWriter(name) && !annotations?.readOnlyHint) return { kind: "write", paths };
  return unknownTool(request);
}
