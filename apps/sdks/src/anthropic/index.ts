import type { Anthropic } from "@anthropic-ai/sdk";
import { checkNames, openWaymark, type Waymark } from "../open.ts";
import type { Child, WaymarkOptions } from "../options.ts";
import { middlewareFor } from "./middleware.ts";
import { guardFor, ourTools, type RunContext } from "./tools.ts";

export type { Child, RunContext, Waymark, WaymarkOptions };

type ToolRunner = Anthropic["beta"]["messages"]["toolRunner"];
type RunnerParams = Parameters<ToolRunner>[0];

const nameOf = (tool: string | object): string =>
  typeof tool === "string" ? tool : "name" in tool ? String(tool.name) : "";

/** Gives `client.beta.messages.toolRunner` with Waymark inside. One call is one conversation. */
export function withWaymark(
  client: Anthropic,
  options: WaymarkOptions<RunContext> = {},
): { toolRunner: ToolRunner; waymark: Waymark } {
  const opened = openWaymark("Anthropic SDK", options);
  const { loop, waymark } = opened;
  const ours = ourTools(opened);
  const guard = guardFor(loop, ours);
  const offered = new Set<string>();
  const middleware = [...client.middleware, middlewareFor(loop, () => [...offered])];
  const { messages } = client.withOptions({ middleware }).beta;

  function withOurs(params: RunnerParams): RunnerParams {
    const theirs = (params.tools ?? []).filter((tool) => !ours.some((each) => each === tool));
    checkNames(opened, theirs.map(nameOf));
    // A thread on the server would be sent only the new messages, and could not be edited.
    return { ...params, tools: [...theirs.map(guard), ...ours], thread: false };
  }

  // The runner has no hook for a call, so each way of giving it a tool is wrapped.
  function toolRunner(params: RunnerParams, how?: Parameters<ToolRunner>[1]): unknown {
    for (const tool of ours) offered.add(tool.name);
    const runner = messages.toolRunner(withOurs(params), how);
    const addTools = runner.addTools.bind(runner);
    const removeTools = runner.removeTools.bind(runner);
    const setParams = runner.setMessagesParams.bind(runner);
    runner.addTools = (...tools) => addTools(...tools.map(guard));
    runner.removeTools = (...tools) => {
      removeTools(...tools);
      for (const tool of tools) offered.delete(nameOf(tool));
    };
    runner.setMessagesParams = (given: RunnerParams | ((params: RunnerParams) => RunnerParams)) =>
      setParams((before) => withOurs(typeof given === "function" ? given(before) : given));
    return runner;
  }

  return { toolRunner: toolRunner as ToolRunner, waymark };
}
