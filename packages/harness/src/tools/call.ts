import { describeError, fitText, WaymarkError } from "@x/core";
import type { Session } from "../lifecycle/session.ts";
import { catalogueFor } from "./catalogue.ts";
import type { CallOptions, Implementation, ToolResult } from "./tool.ts";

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

export async function callTool(
  session: Session,
  name: string,
  args: unknown,
  options: CallOptions,
): Promise<ToolResult> {
  try {
    const tools = catalogueFor(session.wiring, session.options);
    const tool = tools.find((each) => each.name === name);
    if (!tool)
      throw new WaymarkError(
        "not-found",
        `There is no tool ${name} here. There are: ${tools.map((each) => each.name).join(", ")}.`,
      );
    const given = await tool.run(parseArguments(tool, args), session, options);
    const result = typeof given === "string" ? { text: given } : given;
    const text = fitText(result.text ?? "", MAX_RESULT_BYTES, "ask for less");
    if (tool.charge) await session.charge(tool.charge, text);
    return { isError: false, ...result, text };
  } catch (error) {
    return { text: fitText(describeError(error), 4096), isError: true };
  }
}
