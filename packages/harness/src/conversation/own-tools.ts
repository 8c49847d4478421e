// The guard and the digest around a tool that belongs to the agent's author.

import { COMMAND_KEYS, classifyAppTool, type ToolDeclaration } from "@x/core/hosts";
import { asArguments, maskSecrets, resultJson, type ToolCall, type ToolRequest } from "@x/core/internal";
import * as z from "zod/mini";
import type { ShellResult } from "../features/output/host-output.ts";
import { type Action, textFor } from "../lifecycle/actions.ts";
import type { CallOptions, ObjectSchema, Tool } from "../tools/tool.ts";
import { type ShellFields, shellFieldsOf, withOtherFields, withStatus } from "./shell-fields.ts";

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

/** What `beforeTool`'s actions mean for a call: why it may not run, or the arguments to run it with. */
export function rulingIn(actions: readonly Action[], call: ToolCall): { refusal?: string; args: unknown } {
  let { args } = call;
  for (const action of actions) {
    if (action.type === "block") return { refusal: action.reason, args };
    if (action.type !== "replace" || action.what !== "command") continue;
    const fields = asArguments(args) ?? {};
    const key = COMMAND_KEYS.find((each) => call.kind === "shell" && fields[each] === call.command) as string;
    args = { ...fields, [key]: action.command };
  }
  return { args };
}

/** The text that `afterTool`'s actions put in place of a result, if any. `others` are a shell result's other fields. */
export function replacementIn(
  actions: readonly Action[],
  { others, exitCode }: Omit<ShellFields, "output">,
): { text: string; capture?: string } | undefined {
  const found = actions.find((action) => action.type === "replace" && action.what === "result");
  if (!found) return undefined;
  const text = withOtherFields(found.text, others && maskSecrets(others));
  return { text: withStatus(text, exitCode), capture: found.capture };
}

const asText = (value: unknown): string => (typeof value === "string" ? value : resultJson(value));
/** An SDK's own blocks, such as an image, which mean nothing as text. */
const isContent = (value: unknown): boolean =>
  [value].flat().some((part) => /image|file|media|document/.test(String((part as { type?: unknown })?.type)));

/** Whether an error is only a command's failure, with output that says more than its message. */
function isFailedCommand(call: ToolCall, error: unknown): boolean {
  const fields = call.kind === "shell" ? shellFieldsOf(error) : undefined;
  return fields !== undefined && fields.output !== "";
}

/** Runs a tool between `beforeTool` and `afterTool`. `show` is given their actions, for the notices among them. */
export async function aroundTool(
  conversation: Lifecycle,
  call: ToolCall,
  run: (args: unknown) => unknown,
  show: (actions: Action[]) => void,
): Promise<OwnResult> {
  const before = await conversation.beforeTool(call);
  show(before);
  const { refusal, args } = rulingIn(before, call);
  if (refusal !== undefined) return { text: refusal, isError: true };
  let value: unknown;
  try {
    value = await run(args);
  } catch (error) {
    if (!isFailedCommand(call, error)) throw error;
    value = error;
  }
  const fields = call.kind === "shell" ? shellFieldsOf(value) : undefined;
  const { output = asText(value), exitCode, others } = fields ?? {};
  const after = await conversation.afterTool(call, isContent(value) ? undefined : { output, exitCode, shown: output });
  show(after);
  const shrunk = replacementIn(after, { others, exitCode });
  const notes = textFor([...before, ...after], "model");
  const error = value instanceof Error ? value : undefined;
  if (isContent(value) || !(shrunk || notes || error)) return { value };
  const own = error ? `${output}\n[exit ${exitCode ?? "unknown"}]` : asText(value);
  // With no status, only the message says why the command ended.
  const cause = error && exitCode === undefined ? maskSecrets(error.message.split("\n", 1).join("")) : "";
  const text = [shrunk?.text ?? own, cause, notes].filter(Boolean).join("\n");
  return { text, isError: false, capture: shrunk?.capture };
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
