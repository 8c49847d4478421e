import { asArguments, describeError, isTurnedOff, newId, type ToolCall } from "@x/core/internal";
import type { HistoryMessage, Notebook } from "@x/handoff";
import type { Policy } from "@x/policy";
import { endReply } from "../features/gate/stops.ts";
import { GATEWAY } from "../features/gateway.ts";
import { adviseOnPause, type Pause } from "../features/history/pause.ts";
import type { PrepareOptions } from "../features/history/prepare.ts";
import { stopLearning } from "../features/learning/idle.ts";
import { cancelJobs } from "../features/output/commands.ts";
import type { ShellResult } from "../features/output/host-output.ts";
import { policyOf } from "../features/standing.ts";
import { type Status, statusOf } from "../features/status.ts";
import { flushNews } from "../features/sync.ts";
import { openViews, type Views } from "../features/views.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { type Action, type TurnEnd, toUser } from "../lifecycle/actions.ts";
import { afterTool } from "../lifecycle/after-tool.ts";
import { beforeTool } from "../lifecycle/before-tool.ts";
import { actionsForModel } from "../lifecycle/for-model.ts";
import { type Prepared, prepare } from "../lifecycle/prepare.ts";
import { contextCut, type Start, start } from "../lifecycle/start.ts";
import { turnEnd } from "../lifecycle/turn-end.ts";
import { type UserMessage, userMessage } from "../lifecycle/user-message.ts";
import { callTool, type ResolvedCall, resolveCall } from "../tools/call.ts";
import { catalogueFor, type ToolArguments } from "../tools/catalogue.ts";
import { leanList } from "../tools/lean.ts";
import { type CallOptions, definitionsOf, type Tool, type ToolResult } from "../tools/tool.ts";
import { openAgent } from "./agent.ts";
import type { ConversationOptions } from "./options.ts";
import { aroundTool, describeCall, listed, type OwnTool, resultText } from "./own-tools.ts";

/**
 * One agent's context. A host calls the lifecycle as things happen and carries out the actions that come back. No
 * lifecycle call throws: a fault of ours becomes a notice for the person, or for `beforeTool` a block.
 */
export interface Conversation {
  /** The tools that this conversation has. The list never changes. */
  readonly tools: readonly Tool[];
  /** Runs one of them. Bad arguments and faults come back as a result with `isError`. */
  call<Name extends keyof ToolArguments>(
    name: Name,
    args: ToolArguments[Name],
    options?: CallOptions,
  ): Promise<ToolResult>;
  /** The same for what a model wrote, which is checked only when it is run. */
  call(name: string, args: unknown, options?: CallOptions): Promise<ToolResult>;
  /** Says what `call` would run, and runs nothing. Use it to show the real tool to a gate of your own. */
  resolve(name: string, args: unknown): ResolvedCall;
  /**
   * Before the first request. Calling it again gives the same standing prompt, byte for byte. A host that reopens a
   * conversation passes the `standing` prompt that it was given then.
   */
  start(event?: Start): Promise<Action[]>;
  userMessage(message: UserMessage): Promise<Action[]>;
  /** Before one of the host's own tools. */
  beforeTool(call: ToolCall): Promise<Action[]>;
  /** After one of the host's own tools; `result` is for a shell call. */
  afterTool(call: ToolCall, result?: ShellResult): Promise<Action[]>;
  /** After each model reply and its tool calls. */
  turnEnd(turn?: TurnEnd): Promise<Action[]>;
  /**
   * Before each request. Give it the whole history, and send what comes back: old tool results become stubs and
   * finished turns are folded, in batches that repay the cache that they cost. Between batches the bytes stay the same,
   * through a resume too.
   */
  prepare<M extends HistoryMessage>(messages: readonly M[], options?: PrepareOptions): Promise<Prepared<M>>;
  /** While the agent is idle. If a large context has gone cold, it tells the person what going on costs beside a handoff. */
  pause(context: Pause): Promise<Action[]>;
  /** After the host has compacted, or otherwise dropped, the context by itself. */
  contextCut(): Promise<Action[]>;
  /** Ends the background commands that this conversation started, and sends what is new to a shared store. */
  close(): Promise<Action[]>;
  /** Changes a mode. Call it only for a person. */
  set(modes: { readOnly?: boolean; paused?: boolean }): void;
  /** By the person's choice, or else by the settings. */
  isReadOnly(): Promise<boolean>;
  status(): Promise<Status>;
  readonly views: Views;
  notebook(): Promise<Notebook>;
  /** The policy, in the words that fit this conversation's tools. */
  policy(): Promise<Policy>;
}

/** What a conversation shares with the others of its harness. */
export interface Shared {
  libraries: WiredLibraries;
  /** Takes the notices that belong to no one conversation. */
  takeNotices(): string[];
  onClose(): void;
}

export function openConversation(
  { libraries, takeNotices, onClose }: Shared,
  options: ConversationOptions,
): Conversation {
  const notices: string[] = [];
  const said = new Set<string>();
  const undoable = new Map<string, string>();
  const agent = openAgent(libraries, options, (message, undo) => {
    notices.push(message);
    if (undo) undoable.set(message, undo);
  });
  const callable = catalogueFor(libraries, options);
  const toolNames = callable.map(({ name }) => name);
  const lean = options.toolset === "lean";
  const { tools: own = [] } = options;
  const tools = [...(lean ? leanList(callable) : callable), ...own.map(listed)];

  function isOurs({ name = "" }: ToolCall): boolean {
    const own = name.replace(/^mcp__(?:plugin_waymark_)?waymark__/, "");
    return own === GATEWAY || toolNames.includes(own);
  }

  /** The notices that the person has not had yet. */
  function newNotices(): Action[] {
    const waiting = new Set([...takeNotices(), ...notices.splice(0)]);
    const unsaid = [...waiting].filter((text) => !said.has(text));
    for (const text of unsaid) said.add(text);
    return unsaid.map((text) => ({
      type: "append",
      to: "user",
      text,
      ...(undoable.has(text) && { undo: undoable.get(text) }),
    }));
  }

  async function failOpen(step: () => Promise<Action[]>): Promise<Action[]> {
    if (isTurnedOff(libraries.env)) return [];
    const actions = await step().catch((error) => void notices.push(describeError(error)));
    return [...actionsForModel(agent, actions ?? []), ...newNotices()];
  }

  /** `call` gives no actions, so its notices wait for the next lifecycle call. */
  function keepNotices(actions: readonly Action[]): void {
    for (const action of actions) {
      if (action.type !== "append" || action.to !== "user") continue;
      said.delete(action.text);
      notices.push(action.text);
    }
  }

  async function callOwn(tool: OwnTool, args: unknown, how: CallOptions): Promise<ToolResult> {
    const call = describeCall({ id: newId(), name: tool.name, args }, tool.kind);
    try {
      const run = (given: unknown): unknown => tool.run(asArguments(given) ?? {}, how);
      const result = await aroundTool(conversation, call, run, keepNotices);
      return result.text === undefined ? { text: resultText(result), isError: false } : result;
    } catch (error) {
      return { text: describeError(error), isError: true };
    }
  }

  const conversation: Conversation = {
    tools,
    call(name: string, args: unknown, how: CallOptions = {}) {
      const tool = own.find((each) => each.name === name);
      return tool ? callOwn(tool, args, how) : callTool({ ...agent, toolNames }, callable, { name, args }, how);
    },
    resolve: (name, args) => resolveCall(callable, { name, args }),
    start: (event = {}) =>
      failOpen(() => start(agent, event, { lean, names: toolNames, definitions: () => definitionsOf(tools) })),
    userMessage: (message) => failOpen(() => userMessage(agent, message)),
    // Our own tools pass the gate when they run.
    beforeTool: async (call) => (isOurs(call) ? [] : actionsForModel(agent, await beforeTool(agent, call))),
    afterTool: (call, result) => failOpen(() => afterTool(agent, call, isOurs(call) ? undefined : result)),
    turnEnd: (turn = {}) => failOpen(() => turnEnd(agent, turn)),
    async prepare(messages, how = {}) {
      if (isTurnedOff(libraries.env)) return { messages: [...messages], actions: [] };
      endReply(agent);
      const prepared = await prepare(agent, messages, how);
      return { ...prepared, actions: [...prepared.actions, ...newNotices()] };
    },
    pause: (context) => failOpen(async () => toUser(await adviseOnPause(agent, context))),
    contextCut: () => failOpen(() => contextCut(agent)),
    async close() {
      onClose();
      stopLearning(agent);
      await cancelJobs(agent);
      await flushNews(agent);
      return failOpen(async () => []);
    },
    set: (modes) => agent.state.set(modes),
    isReadOnly: agent.isReadOnly,
    status: () => statusOf(agent),
    views: openViews(agent),
    notebook: agent.notebook,
    policy: () => policyOf(agent, toolNames, lean),
  };
  return conversation;
}
