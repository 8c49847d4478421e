// The small tool list. Tools that load on demand change the cached prefix on some providers, and a gateway never does.
import * as z from "zod/mini";
import { GATEWAY } from "../features/gateway.ts";
import { describeTool, type Implementation, maybe, type Tool } from "./tool.ts";

/** Digests and stubs name this tool, so it is listed itself, with the arguments that they name. */
const output = describeTool({
  name: "waymark_output",
  description: "Read kept output instead of rerunning.",
  readOnly: true,
  input: () => ({ id: maybe.text(), lines: maybe.text("10-40"), search: maybe.text() }),
});

function gatewayTo(tools: readonly Implementation[]): Tool {
  const rows = tools.flatMap(({ name, brief }) => (brief ? [`${name.replace("waymark_", "")} ${brief}`] : []));
  return describeTool({
    name: GATEWAY,
    description: ["Calls waymark_TOOL. Tools and their args:", ...rows, "help {tool}: all its args"].join("\n"),
    readOnly: tools.every(({ readOnly }) => readOnly),
    openWorld: tools.some(({ openWorld }) => openWorld),
    input: () => ({ tool: z.string(), args: z.optional(z.looseObject({})) }),
  });
}

/** What the model is shown in place of `tools`. */
export function leanList(tools: readonly Implementation[]): Tool[] {
  if (tools.length === 0) return [];
  return [gatewayTo(tools), ...(tools.some(({ name }) => name === output.name) ? [output] : [])];
}
