import { asArguments, fitText, renderError, WaymarkError } from "@x/core/internal";
import { MASKED_BY_FILE, ownWords, textForModel } from "../features/exit/exit.ts";
import { GATEWAY, type NamedCall, throughGateway } from "../features/gateway.ts";
import { restoreForCall } from "../features/output/originals.ts";
import { FOR_TOOLS } from "../features/wording.ts";
import { formOf, parseArguments } from "./arguments.ts";
import type { Caller, CallOptions, Implementation, ToolResult } from "./tool.ts";

/** Under every host's own cut, and above the 40 KB that reading may take. */
const MAX_RESULT_BYTES = 44 << 10;

function findTool(tools: readonly Implementation[], name: string): Implementation {
  const found = tools.find((each) => each.name === name);
  if (found) return found;
  const names = tools.map((each) => each.name).join(", ");
  if (name !== GATEWAY) throw new WaymarkError("not-found", `There is no tool ${name} here. There are: ${names}.`);
  throw new WaymarkError("usage", `Name a tool, as in {tool: "recall", args: {query: "…"}}. There are: ${names}.`);
}

/** The gateway's help: all of one tool's arguments, or of every tool's. */
function help(tools: readonly Implementation[], args: unknown): string {
  const [wanted] = Object.values(asArguments(args) ?? { args });
  const { name } = throughGateway({ name: GATEWAY, args: { tool: wanted } });
  const shown = name === GATEWAY ? tools : [findTool(tools, name)];
  return shown.map((tool) => `${tool.name} ${formOf(tool)}\n  ${tool.description}`).join("\n");
}

/**
 * A call as it will be made: the real tool behind the gateway, and its checked arguments. `note` says what was assumed.
 * A call that runs nothing, being wrong or a request for help, has its `answer` at once.
 */
export type ResolvedCall =
  { name: string; args: Record<string, unknown>; note: string; answer?: undefined } | { answer: ToolResult };

function failure(error: unknown): ToolResult {
  const isRefused = error instanceof WaymarkError && error.code === "refused";
  return { text: fitText(renderError(error, FOR_TOOLS), 4096), isError: true, ...(isRefused && { isRefused }) };
}

export function resolveCall(tools: readonly Implementation[], call: NamedCall): ResolvedCall {
  try {
    const { name, args: given } = throughGateway(call);
    if (name === "waymark_help") return { answer: { text: help(tools, given), isError: false } };
    const { args, assumed } = parseArguments(findTool(tools, name), given);
    return { name, args, note: assumed.length > 0 ? `\n[Took ${assumed.join(", ")}.]` : "" };
  } catch (error) {
    return { answer: failure(error) };
  }
}

/** Runs one of `tools`, named outright or through the gateway. Bad arguments and faults come back with `isError`. */
export async function callTool(
  caller: Caller,
  tools: readonly Implementation[],
  call: NamedCall,
  options: CallOptions,
): Promise<ToolResult> {
  const resolved = resolveCall(tools, call);
  if (resolved.answer) return resolved.answer;
  try {
    const tool = findTool(tools, resolved.name);
    await restoreForCall(caller, resolved.name, resolved.args);
    const used = Object.fromEntries(tool.uses.map((part) => [part, caller[part]]));
    const answer = await tool.run(resolved.args as never, used as never, options);
    const result = typeof answer === "string" ? { text: answer } : answer;
    const origin = tool.showsFiles ? MASKED_BY_FILE : ownWords(caller.libraries);
    const text =
      fitText(textForModel(caller, result.text ?? "", origin), MAX_RESULT_BYTES, "ask for less") + resolved.note;
    if (tool.charge) await caller.charge(tool.charge, text);
    return { isError: false, ...result, text };
  } catch (error) {
    const { text } = failure(error);
    return { text: textForModel(caller, text, ownWords(caller.libraries)), isError: true };
  }
}
