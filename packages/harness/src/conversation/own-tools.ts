// The guard and the digest around a tool that belongs to the agent's author.
import { splitWords } from "@x/core";
import type { HistoryCall } from "@x/handoff";
import * as z from "zod/mini";
import { asArguments } from "../features/gateway.ts";
import type { ShellResult } from "../features/output/host-output.ts";
import { type Action, type HostCall, textFor } from "../lifecycle/actions.ts";
import type { CallOptions, ObjectSchema, Tool } from "../tools/tool.ts";

/** What a tool does, which decides what Waymark does around it. */
export type ToolKind = HistoryCall["kind"];

/** A tool of your own. A shell tool should return `{output, exitCode}`, or `stdout` and `stderr` in place of `output`. */
export interface OwnTool {
  name: string;
  description: string;
  parameters: ObjectSchema;
  /** By default it is told from the name and the arguments. */
  kind?: ToolKind;
  run(args: Record<string, unknown>, options: CallOptions): unknown;
}

/** A call of such a tool. */
export interface OwnCall {
  id: string;
  name: string;
  args?: unknown;
}

/** The tool's own value, or text to give the model in its place. */
export type OwnResult = { value: unknown; text?: undefined } | { text: string; isError: boolean; capture?: string };

interface Lifecycle {
  beforeTool(call: HostCall): Promise<Action[]>;
  afterTool(call: HostCall, result?: ShellResult): Promise<Action[]>;
}

const COMMAND_KEYS = ["command", "cmd", "script"];
const PATH_KEYS = ["path", "file_path", "filePath", "file", "filename", "paths"];
const KIND_WORDS: Array<[ToolKind, RegExp]> = [
  ["shell", /^(bash|sh|shell|exec|execute|terminal|run|command|cmd)$/],
  ["write", /^(write|edit|editor|patch|replace|create|append|delete|remove|move)$/],
  ["read", /^(read|view|cat|open)$/],
];

const commandKey = (args: Record<string, unknown>): string | undefined =>
  COMMAND_KEYS.find((key) => typeof args[key] === "string");

/** A call in the harness's terms. Without a `kind`, both its name and its arguments must fit one. */
export function describeCall(call: OwnCall, kind?: ToolKind): HistoryCall {
  const args = asArguments(call.args) ?? {};
  const command = args[commandKey(args) ?? ""] as string | undefined;
  const paths = PATH_KEYS.flatMap((key) => args[key]).filter((path) => typeof path === "string");
  const words = splitWords(call.name).map((word) => word.toLowerCase());
  const fits = ([each, pattern]: (typeof KIND_WORDS)[number]): boolean =>
    words.some((word) => pattern.test(word)) && (each === "shell" ? command !== undefined : paths.length > 0);
  const found = kind ?? (call.name.startsWith("waymark") ? undefined : KIND_WORDS.find(fits)?.[0]) ?? "other";
  return found === "shell" ? { ...call, kind: found, command: command ?? "" } : { ...call, kind: found, paths };
}

/** Output and status from the shapes that shell tools use. An error of Node's child processes is one of them. */
function shellResultOf(value: unknown): ShellResult | undefined {
  const fields = (value instanceof Error ? value : asArguments(value)) as Record<string, unknown> | undefined;
  const streams = [fields?.output, fields?.stdout, fields?.stderr].filter(
    (part) => typeof part === "string" || Buffer.isBuffer(part),
  );
  if (!fields || streams.length === 0) return typeof value === "string" ? { output: value, shown: value } : undefined;
  const exitCode = [fields.exitCode, fields.exit_code, fields.status, fields.code].find(
    (code) => typeof code === "number",
  );
  const output = streams
    .map(String)
    .reduce((all, part) => (all && part && !all.endsWith("\n") ? `${all}\n${part}` : all + part));
  return { output, exitCode, shown: output };
}

const asText = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
/** An SDK's own blocks, such as an image, which mean nothing as text. */
const isContent = (value: unknown): boolean =>
  [value].flat().some((part) => /image|file|media|document/.test(String((part as { type?: unknown })?.type)));

/** Runs a tool between `beforeTool` and `afterTool`. `show` is given their actions, for the notices among them. */
export async function aroundTool(
  conversation: Lifecycle,
  call: HistoryCall,
  run: (args: unknown) => unknown,
  show: (actions: Action[]) => void,
): Promise<OwnResult> {
  const hostCall: HostCall = { command: "", paths: [], ...call };
  const before = await conversation.beforeTool(hostCall);
  let args = call.args;
  for (const action of before) {
    if (action.type === "block") return { text: action.reason, isError: true };
    if (action.type !== "replace" || action.what !== "command") continue;
    const fields = asArguments(args) ?? {};
    args = { ...fields, [commandKey(fields) ?? "command"]: action.command };
  }
  let value: unknown;
  try {
    value = await run(args);
  } catch (error) {
    if (call.kind !== "shell" || !shellResultOf(error)) throw error;
    value = error;
  }
  const plain = call.kind === "other" && !isContent(value) ? { output: asText(value) } : undefined;
  const result: ShellResult | undefined = call.kind === "shell" ? shellResultOf(value) : plain;
  const after = await conversation.afterTool(hostCall, result);
  show([...before, ...after]);
  const shrunk = after.find((action) => action.type === "replace" && action.what === "result");
  const notes = textFor([...before, ...after], "model");
  const isError = value instanceof Error;
  if (isContent(value) || !(shrunk || notes || isError)) return { value };
  const own = isError ? `${result?.output}\n[exit ${result?.exitCode ?? "unknown"}]` : asText(value);
  return { text: [shrunk?.text ?? own, notes].filter(Boolean).join("\n"), isError: false, capture: shrunk?.capture };
}

/** As a model is given it. */
export const resultText = (result: OwnResult): string => result.text ?? asText(result.value);

export function listed({ name, description, parameters, kind }: OwnTool): Tool {
  return {
    name,
    description,
    parameters,
    schema: z.looseObject({}),
    readOnly: kind === "read",
    openWorld: kind !== "read",
  };
}
