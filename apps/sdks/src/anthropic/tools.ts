import type { Anthropic } from "@anthropic-ai/sdk";
import type { BetaRunnableTool } from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import { ToolError } from "@anthropic-ai/sdk/lib/tools/ToolError";
import type { Admission, Loop, ToolRequest } from "@x/harness";
import { observed } from "../observe.ts";
import type { Opened } from "../open.ts";
import { overriding } from "../overriding.ts";

/** What the runner gives a tool's `run`. */
export type RunContext = Parameters<BetaRunnableTool["run"]>[1];

/** A set of tools, such as a browser's, with one `run` for all its members. */
interface Toolset {
  run(context: RunContext, use: Anthropic.Beta.BetaToolUseBlock): unknown;
}

/** The runner turns a `ToolError` into a result with `is_error` and just this text. */
async function admit(loop: Loop, request: ToolRequest, context: RunContext): Promise<Admission> {
  const admission = await loop.admit(request, { signal: context?.signal ?? undefined });
  if (admission.refusal !== undefined) throw new ToolError(admission.refusal);
  return admission;
}

function guardedTool(loop: Loop, own: BetaRunnableTool): BetaRunnableTool {
  return overriding(own, {
    async run(args, context) {
      const admission = await admit(loop, { id: context?.toolUse.id ?? "", name: own.name, args }, context);
      const value: unknown = await observed(admission, () => own.run(admission.args, context));
      // The API takes only text or blocks, and a shell tool needs an object to give its status.
      const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
      return (isObject ? JSON.stringify(value) : value) as string;
    },
  });
}

function guardedToolset(loop: Loop, own: Toolset): Toolset {
  return overriding(own, {
    async run(context, use) {
      const admission = await admit(loop, { id: use.id, name: use.name, args: use.input }, context);
      return observed(admission, () => own.run(context, { ...use, input: admission.args }));
    },
  });
}

/** Makes a function that puts the guard around any tool that the runner can run, once. */
export function guardFor(loop: Loop, ours: readonly object[]): <T extends object>(tool: T) => T {
  const guarded = new WeakSet<object>(ours);
  return <T extends object>(tool: T): T => {
    // A server's tool runs elsewhere.
    if (!("run" in tool) || guarded.has(tool)) return tool;
    const made =
      "name" in tool ? guardedTool(loop, tool as object as BetaRunnableTool) : guardedToolset(loop, tool as Toolset);
    guarded.add(made);
    return made as T;
  };
}

export function ourTools({ loop, call }: Opened<RunContext>): BetaRunnableTool[] {
  return loop.conversation.tools.map(({ name, description, parameters }) => ({
    type: "custom",
    name,
    description,
    input_schema: parameters,
    parse: (input) => input,
    async run(args, context) {
      const { text, isError } = await call(name, args, { signal: context?.signal, context });
      if (isError) throw new ToolError(text);
      return text;
    },
  }));
}
