// The guard and the digest around a tool that belongs to the agent's author.

import { COMMAND_KEYS, classifyAppTool, type ToolDeclaration } from "@x/core/hosts";
import { asArguments, type ToolCall, type ToolRequest } from "@x/core/internal";
import * as z from "zod/mini";
import type { ShellResult } from "../features/output/host-output.ts";
import { type Action, textFor } from "../lifecycle/actions.ts";
import type { CallOptions, ObjectSchema, Tool } from "../tools/tool.ts";

/** A tool of your own. A shell tool should return `{output, exitCode}`, or `stdout` and `stderr` in place of `output`. */
export interface OwnTool {
  name: string;
  description: string;
  parameters: ObjectSchema;
  /** By default it is told from the name and the arguments. */
  kind?: ToolDeclaration;
  run(args: Record<string, unknown>, options: CallOptions): unknown;
}

/** The tool's own value, or text to give the model in its place. */
export type OwnResult = { value: unknown; text?: undefined } | { text: string; isError: boolean; capture?: string };

interface Lifecycle {
  beforeTool(call: ToolCall): Promise<Action[]>;
  afterTool(call: ToolCall, result?: ShellResult): Promise<Action[]>;
}

/** A call of an app's tool, with what it does. */
export function describeCall({ annotations, ...request }: ToolRequest, declared?: ToolDeclaration): ToolCall {
  return { ...request, ...classifyAppTool({ ...request, annotations }, declared) };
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
  call: ToolCall,
  run: (args: unknown) => unknown,
  show: (actions: Action[]) => void,
): Promise<OwnResult> {
  const before = await conversation.beforeTool(call);
  show(before);
  let args = call.args;
  for (const action of before) {
    if (action.type === "block") return { text: action.reason, isError: true };
    if (action.type !== "replace" || action.what !== "command") continue;
    const fields = asArguments(args) ?? {};
    const key = COMMAND_KEYS.find((each) => call.kind === "shell" && fields[each] === call.command) as string;
    args = { ...fields, [key]: action.command };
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
  const after = await conversation.afterTool(call, result);
  show(after);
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
