import { createHarness } from "@x/harness";
import type { Modules, Pi, ToolOutput } from "../host.ts";
import { toolRenderers } from "../person/render.ts";
import { callingAgent, HARNESS, type Runtime } from "../runtime.ts";

/** Pi keeps these from scripts and from `ctx.tools`, and so from children. */
const MODEL_ONLY = ["waymark_handoff", "waymark_spawn"];

const output = (text: string): ToolOutput => ({ content: [{ type: "text", text }], details: {} });

/** Registers the harness's tools. Pi wants them before there is a session, and they are the same for every folder. */
export function addTools(pi: Pi, modules: Modules, current: () => Runtime): void {
  for (const tool of createHarness(HARNESS).tools) {
    const { name, description, parameters, readOnly, openWorld } = tool;
    pi.registerTool({
      ...{ name, label: name, description, parameters },
      ...(MODEL_ONLY.includes(name) && { exposure: "model-only" }),
      annotations: { readOnlyHint: readOnly, destructiveHint: openWorld, openWorldHint: openWorld },
      ...toolRenderers(modules, name),
      async execute(id, args, signal, onUpdate, ctx) {
        const runtime = current();
        const agent = callingAgent(runtime);
        const { text, isError } = await runtime.caller.run({ agent, call: { id, ctx } }, () =>
          agent.conversation.call(name, args, { signal, onProgress: (progress) => onUpdate?.(output(progress)) }),
        );
        return { ...output(text), isError };
      },
    });
  }
}
