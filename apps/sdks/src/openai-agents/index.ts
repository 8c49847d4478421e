import { Agent, type CallModelInputFilter, type Handoff, type RunContext, type Tool } from "@openai/agents";
import { checkNames, type Opened, openWaymark, type Waymark } from "../open.ts";
import type { Child, WaymarkOptions } from "../options.ts";
import { type Filter, openFilter } from "./filter.ts";
import { modelWith } from "./model.ts";
import { annotationsOf, guarded, isUnguarded, ourTools, type ToolContext } from "./tools.ts";

export type { Child, ToolContext, Waymark, WaymarkOptions };

// biome-ignore lint/suspicious/noExplicitAny: the SDK's own way to say any agent.
type AnyAgent = Agent<any, any>;

/** Makes a function that gives an agent's copy with Waymark inside. The agents that it hands over to are copied too. */
function copier(
  opened: Opened<ToolContext>,
  filter: Filter,
  copies: Map<AnyAgent, AnyAgent>,
): (original: AnyAgent) => AnyAgent {
  const { loop } = opened;
  const ours = ourTools(opened);
  const guardedTools = new WeakMap<Tool, Tool>();

  function copyOfHandoff(target: AnyAgent | Handoff): AnyAgent | Handoff {
    if (!("onInvokeHandoff" in target)) return copyOf(target);
    const onInvokeHandoff: Handoff["onInvokeHandoff"] = async (context, args) =>
      copyOf(await target.onInvokeHandoff(context, args));
    return target.clone({ agent: copyOf(target.agent), agentName: target.agentName, onInvokeHandoff });
  }

  /** The guard is put on as a run asks for the tools, so it reaches MCP servers' tools and any that are added later. */
  function guardTools(copy: AnyAgent): void {
    const getAllTools = copy.getAllTools.bind(copy);
    copy.getAllTools = async (...args) => {
      // A run that resumes tells of no start, but each turn asks for the tools.
      filter.onTurn(args[0] as RunContext);
      await loop.ready();
      const isReadOnly = await loop.conversation.isReadOnly();
      const offered: Tool[] = [];
      for (const own of await getAllTools(...args)) {
        if (isReadOnly && isUnguarded(own)) continue;
        if (!guardedTools.has(own)) {
          const mcp = copy.tools.includes(own)
            ? undefined
            : { annotations: await annotationsOf(copy.mcpServers, own.name) };
          guardedTools.set(own, ours.includes(own) ? own : guarded(loop, own, mcp));
        }
        offered.push(guardedTools.get(own) as Tool);
      }
      return offered;
    };
  }

  /** The original's listeners hear what the copy does. */
  function forwardEvents(copy: AnyAgent, original: AnyAgent): void {
    const emit = copy.emit.bind(copy);
    copy.emit = (type, ...args) => {
      const usesFilter = typeof copy.model === "string";
      if (usesFilter && type === "agent_end") filter.onEnd(args[1]);
      if (usesFilter && type === "agent_handoff") filter.onHandoff();
      const wasHeard = original.emit(type, ...args);
      return emit(type, ...args) || wasHeard;
    };
  }

  function copyOf(original: AnyAgent): AnyAgent {
    const known = copies.get(original);
    if (known) return known;
    const theirs = original.tools.filter((own) => !ours.includes(own));
    checkNames(
      opened,
      theirs.map(({ name }) => name),
    );
    const copy = original.clone({ tools: [...theirs, ...ours], handoffOutputTypeWarningEnabled: false });
    copies.set(original, copy).set(copy, copy);
    if (typeof original.model !== "string") copy.model = modelWith(loop, original.model);
    copy.handoffs = original.handoffs.map(copyOfHandoff);
    copy.clone = (config) => copyOf(original.clone(config));
    guardTools(copy);
    forwardEvents(copy, original);
    return copy;
  }

  return copyOf;
}

/**
 * Gives a copy of the agent with Waymark inside, and the filter to pass to `run` with it. The filter does nothing for
 * an agent whose `model` is an object. One call is one conversation.
 */
export function withWaymark<A extends AnyAgent>(
  agent: A,
  options: WaymarkOptions<ToolContext> = {},
): { agent: A; callModelInputFilter: CallModelInputFilter; waymark: Waymark } {
  const opened = openWaymark("OpenAI Agents", options);
  const filter = openFilter(opened.loop);
  const copies = new Map<AnyAgent, AnyAgent>();
  const copy = copier(opened, filter, copies)(agent) as A;

  const callModelInputFilter: CallModelInputFilter = ({ modelData, agent: running }) => {
    const { model } = running;
    if (copies.get(running) !== running || typeof model !== "string") return modelData;
    return filter.apply(modelData, model === Agent.DEFAULT_MODEL_PLACEHOLDER ? undefined : model);
  };

  // A listener is not waited for, so the last reply may still be in hand when the run ends.
  const { waymark } = opened;
  const closeLoop = waymark.close;
  waymark.close = () => filter.settled().finally(closeLoop);
  waymark[Symbol.asyncDispose] = waymark.close;
  return { agent: copy, callModelInputFilter, waymark };
}
