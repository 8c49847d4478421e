import { describeError, isTurnedOff } from "@x/core";
import type { Notebook } from "@x/handoff";
import type { Policy } from "@x/policy";
import { openInbox } from "./inbox.ts";
import type { Wiring } from "./libraries.ts";
import type { Action, HostCall, ShellResult, TurnEnd } from "./lifecycle/actions.ts";
import { afterTool } from "./lifecycle/after-tool.ts";
import { beforeTool } from "./lifecycle/before-tool.ts";
import { type ConversationOptions, openSession } from "./lifecycle/session.ts";
import { contextCut, type Start, start } from "./lifecycle/start.ts";
import { turnEnd } from "./lifecycle/turn-end.ts";
import { type UserMessage, userMessage } from "./lifecycle/user-message.ts";
import { callTool } from "./tools/call.ts";
import type { CallOptions, Tool, ToolResult } from "./tools/tool.ts";
import { openViews, type Views } from "./views.ts";

/** What a status line shows. */
export interface Status {
  /** Of the context window, if known; `high` once the last band is reached. */
  percent?: number;
  high: boolean;
  pages: number;
  topic?: string;
  inbox: number;
  readOnly: boolean;
  /** Digests are turned off. */
  paused: boolean;
}

/**
 * One agent's context. A host calls the lifecycle as things happen and carries out the actions that come back. No
 * lifecycle call throws: a fault of ours becomes a notice for the person, or for `beforeTool` a block.
 */
export interface Conversation {
  /** The tools that this conversation has. The list never changes. */
  readonly tools: readonly Tool[];
  /** Runs one of them. Bad arguments and faults come back as a result with `isError`. */
  call(name: string, args: unknown, options?: CallOptions): Promise<ToolResult>;
  /**
   * Before the first request. Calling it again gives the same standing prompt, byte for byte. A host that reopens a
   * conversation passes the `standing` prompt that it was given then.
   */
  start(event?: Start): Promise<Action[]>;
  userMessage(message: UserMessage): Promise<Action[]>;
  /** Before one of the host's own tools. */
  beforeTool(call: HostCall): Promise<Action[]>;
  /** After one of the host's own tools; `result` is for a shell call. */
  afterTool(call: HostCall, result?: ShellResult): Promise<Action[]>;
  /** After each model reply and its tool calls. */
  turnEnd(turn?: TurnEnd): Promise<Action[]>;
  /** After the host has compacted, or otherwise dropped, the context by itself. */
  contextCut(): Promise<Action[]>;
  /** Ends the background commands that this conversation started. */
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

export function openConversation(wiring: Wiring, options: ConversationOptions, onClose: () => void): Conversation {
  const session = openSession(wiring, options);
  const { live } = session;
  const said = new Set<string>();

  async function open(step: () => Promise<Action[]>): Promise<Action[]> {
    if (isTurnedOff(wiring.env)) return [];
    const actions = await step().catch((error): Action[] => {
      live.notices.push(describeError(error));
      return [];
    });
    const notices = [...wiring.notices.splice(0), ...live.notices.splice(0)].filter(
      (text) => !said.has(text) && said.add(text),
    );
    return [...actions, ...notices.map((text): Action => ({ type: "append", to: "user", text }))];
  }

  return {
    get tools(): readonly Tool[] {
      return session.tools();
    },
    call: (name, args, how = {}) => callTool(session, name, args, how),
    start: (event = {}) => open(() => start(session, event)),
    userMessage: (message) => open(() => userMessage(session, message)),
    beforeTool: (call) => beforeTool(session, call),
    afterTool: (call, result) => open(() => afterTool(session, call, result)),
    turnEnd: (turn = {}) => open(() => turnEnd(session, turn)),
    contextCut: () => open(() => contextCut(session)),
    async close() {
      onClose();
      await Promise.allSettled(live.jobs.splice(0).map(async (id) => (await wiring.captures()).cancel(id)));
      return open(async () => []);
    },
    set: session.update,
    isReadOnly: session.isReadOnly,
    async status() {
      const notebook = async (): Promise<Pick<Status, "pages" | "topic">> => {
        const pages = await session.notebook();
        return { pages: pages.index().length, topic: pages.topic()?.name };
      };
      return {
        percent: live.percent,
        high: live.high ?? false,
        ...((wiring.has("notebook") && (await notebook().catch(() => undefined))) || { pages: 0 }),
        inbox: await openInbox(wiring)
          .questions({ limit: 0 })
          .then(
            ({ omitted }) => omitted,
            () => 0,
          ),
        readOnly: await session.isReadOnly(),
        paused: session.state().paused ?? false,
      };
    },
    views: openViews(session),
    notebook: session.notebook,
    policy: session.policy,
  };
}
