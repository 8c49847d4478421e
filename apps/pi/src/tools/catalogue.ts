import { createHarness, type Tool, type ToolResult } from "@x/harness";
import { throughGateway } from "@x/harness/internal";
import type { Modules, Pi, ToolDefinition, ToolOutput } from "../host.ts";
import { textOf } from "../messages.ts";
import { toolRenderers } from "../person/render.ts";
import { callingAgent, HARNESS, type Runtime, toolset } from "../runtime.ts";

/** What a gateway's result keeps in the session. */
export interface GatewayDetails {
  tool?: string;
}

export const GATEWAY = "waymark";
/** No child has these. */
export const PARENT_ONLY = ["waymark_handoff", "waymark_spawn"];

const output = ({ text, isError }: Partial<ToolResult>, details: GatewayDetails = {}): ToolOutput => ({
  content: [{ type: "text", text }],
  details,
  isError,
});

/** Pi wants the tools before there is a session, and they are the same for every folder. */
function listOf(kind: "lean" | "full"): readonly Tool[] {
  const later = (): Promise<never> => Promise.reject(new Error("This conversation only lists tools."));
  return createHarness(HARNESS).conversation({ id: "tools", toolset: kind, runChild: later, startJob: later }).tools;
}

/** The tools that stay active, and so can be called by name, but that the model is not shown. */
export function hiddenTools(): string[] {
  const shown = listOf(toolset()).map(({ name }) => name);
  return listOf("full").flatMap(({ name }) => (shown.includes(name) ? [] : name));
}

function realTool(
  current: () => Runtime,
  { name, readOnly, openWorld }: Tool,
): Partial<ToolDefinition> & Pick<ToolDefinition, "execute"> {
  /** What was assumed of a call's arguments, which Pi hands on without their source. */
  const notes = new Map<string, string>();
  return {
    // Optional fields become nullable, so a provider that makes a model fill them all gets nulls and not zeros.
    constrainedSampling: { type: "json_schema", strict: "prefer" },
    // The gateway can reach only tools that others may call.
    ...(toolset() === "full" && PARENT_ONLY.includes(name) && { exposure: "model-only" }),
    annotations: { readOnlyHint: readOnly, destructiveHint: openWorld, openWorldHint: openWorld },
    // Pi's own check of the arguments is stricter than ours, and its error does not give the right form.
    prepareArguments(given) {
      const resolved = callingAgent(current()).conversation.resolve(name, given);
      if (resolved.answer) throw new Error(resolved.answer.text);
      if (resolved.note) notes.set(JSON.stringify(resolved.args), resolved.note);
      return resolved.args;
    },
    async execute(id, args, signal, onUpdate, ctx) {
      const runtime = current();
      const agent = callingAgent(runtime);
      const note = notes.get(JSON.stringify(args)) ?? "";
      notes.delete(JSON.stringify(args));
      const { text, isError } = await runtime.caller.run({ agent, call: { id, ctx } }, () =>
        agent.conversation.call(name, args, { signal, onProgress: (text) => onUpdate?.(output({ text })) }),
      );
      return output({ text: text + note, isError });
    },
  };
}

/** It does nothing itself. The real tool is called through Pi, so that gates see that tool's name and hints. */
function gateway(current: () => Runtime): Partial<ToolDefinition> & Pick<ToolDefinition, "execute"> {
  const hiddenDeclarations = hiddenTools();
  return {
    annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    prepareLoadout: () => ({ hiddenDeclarations }),
    prepareArguments(given) {
      const resolved = callingAgent(current()).conversation.resolve(GATEWAY, given);
      if (resolved.answer?.isError) throw new Error(resolved.answer.text);
      const { name, args } = throughGateway({ name: GATEWAY, args: given });
      return { tool: name.replace("waymark_", ""), args };
    },
    async execute(_id, given, signal, onUpdate, ctx) {
      const resolved = callingAgent(current()).conversation.resolve(GATEWAY, given);
      if (resolved.answer) return output(resolved.answer);
      const { result, isError } = await ctx.executeTool(resolved.name, resolved.args, { signal, onUpdate });
      return output({ text: textOf(result) + resolved.note, isError }, { tool: resolved.name });
    },
  };
}

/** Registers the harness's tools. */
export function addTools(pi: Pi, modules: Modules, current: () => Runtime): void {
  // Where both lists have a tool, the model is shown the chosen list's wording.
  const tools = new Map([...listOf("full"), ...listOf(toolset())].map((tool) => [tool.name, tool]));
  for (const tool of tools.values()) {
    const { name, description, parameters } = tool;
    const behaviour = name === GATEWAY ? gateway(current) : realTool(current, tool);
    pi.registerTool({ name, label: name, description, parameters, ...toolRenderers(modules, name), ...behaviour });
  }
}
