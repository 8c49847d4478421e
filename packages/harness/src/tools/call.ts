import { describeError, fitText, WaymarkError } from "@x/core";
import type { Caller, CallOptions, Implementation, ToolResult } from "./tool.ts";

/** Under every host's own cut, and above the 40 KB that reading may take. */
const MAX_RESULT_BYTES = 44 << 10;

function parseArguments({ name, schema }: Implementation, args: unknown): never {
  // Some providers send null for an argument that was left out.
  const isRecord = typeof args === "object" && args !== null && !Array.isArray(args);
  const parsed = schema.safeParse(
    isRecord ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)) : (args ?? {}),
  );
  if (parsed.success) return parsed.data as never;
  const faults = parsed.error.issues.map((issue) => {
    const key = issue.path.join(".") || "the arguments";
    if (issue.code === "unrecognized_keys") return `there is no ${issue.keys.join(", ")}`;
    if (issue.code === "invalid_value") return `${key} must be one of ${issue.values.join(", ")}`;
    return issue.code === "invalid_type" ? `${key} must be given as ${issue.expected}` : `${key} is not valid`;
  });
  throw new WaymarkError("usage", `Wrong arguments for ${name}: ${faults.join("; ")}.`, {
    hint: `It takes: ${Object.keys(schema.shape).join(", ")}.`,
  });
}

/** Runs one of `tools`. Bad arguments and faults come back as a result with `isError`. */
export async function callTool(
  caller: Caller,
  tools: readonly Implementation[],
  { name, args }: { name: string; args: unknown },
  options: CallOptions,
): Promise<ToolResult> {
  try {
    const tool = tools.find((each) => each.name === name);
    if (!tool) {
      throw new WaymarkError("not-found", `There is no tool ${name} here. There are: ${caller.toolNames.join(", ")}.`);
    }
    const used = Object.fromEntries(tool.uses.map((part) => [part, caller[part]]));
    const given = await tool.run(parseArguments(tool, args), used as never, options);
    const result = typeof given === "string" ? { text: given } : given;
    const text = fitText(result.text ?? "", MAX_RESULT_BYTES, "ask for less");
    if (tool.charge) await caller.charge(tool.charge, text);
    return { isError: false, ...result, text };
  } catch (error) {
    return { text: fitText(describeError(error), 4096), isError: true };
  }
}
