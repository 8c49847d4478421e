import type { LanguageModel, Tool, ToolSet } from "ai";
import { checkNames, openWaymark, type Waymark } from "../open.ts";
import type { Child, WaymarkOptions } from "../options.ts";
import { type Model, modelWith } from "./model.ts";
import { type Execution, guarded, ourTools } from "./tools.ts";

export { isRefusal } from "../refusal.ts";
export type { Child, Execution, Waymark, WaymarkOptions };

/** The tools that Waymark lists by default. */
export type WaymarkTools = Record<"waymark" | "waymark_output", Tool<Record<string, unknown>, string>>;

/** Gives the `model` and `tools` for `generateText`, `streamText` or an agent, with Waymark inside. One call is one conversation. */
export function withWaymark<Tools extends ToolSet = Record<never, never>>({
  model,
  tools,
  ...options
}: WaymarkOptions<Execution> & { model: LanguageModel; tools?: Tools }): {
  model: Model;
  tools: Tools & WaymarkTools;
  waymark: Waymark;
} {
  const opened = openWaymark("AI SDK", options);
  const { loop, waymark } = opened;
  checkNames(opened, Object.keys(tools ?? {}));
  const theirs = Object.entries(tools ?? {}).map(([name, own]) => [name, guarded(loop, name, own as Tool)]);
  return { model: modelWith(loop, model), tools: { ...Object.fromEntries(theirs), ...ourTools(opened) }, waymark };
}
