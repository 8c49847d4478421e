import { existsSync } from "node:fs";
import { join } from "node:path";
import { CODEX } from "@x/core/hosts";
import { type Env, isInside, knownAgent } from "@x/core/internal";
import type { Action } from "@x/harness";
import { openTranscript, readRolloutUsage } from "@x/harness/internal";
import {
  type HookCall,
  type HookEvent,
  type HookHost,
  replyFor,
  startContext,
  startLearner,
  startSubagent,
  type ThreadNote,
} from "@x/host-kit/hooks";
import { CODEX_LEARNING } from "../learning.ts";
import { wrapperCommand } from "../places.ts";
import { conversationOf } from "../thread.ts";
import { EVENTS } from "./event.ts";
import { callOf, resultOf, textResultOf } from "./tool-call.ts";

/** What the policy leaves unsaid because it holds only in Codex. */
const GUIDE = `<waymark-codex>
Run builds, tests and other commands with long output through the wrapper named above, by that whole path, since it is not on PATH. Put a pipeline inside it (-- sh -c '…'), and never pipe or redirect the wrapper. Run a command bare if it needs approval or escalation, or if the wrapper cannot keep output here. Never ask for a prefix rule for the wrapper.
To wait for a running command, poll once with a long yield_time_ms such as 300000, which returns as soon as it ends, and not every second.
The waymark_* tools are on the MCP server "waymark"; search for them if they are not listed. Subagents share your notebook.
</waymark-codex>`;

function describe(
  { agent_id, transcript_path: file }: HookEvent,
  env: Env,
): Pick<ThreadNote, "typed"> & Partial<ThreadNote> {
  // A Codex that was started from an agent's shell is prompted by that agent.
  const typed = !agent_id && !knownAgent(env);
  if (!typed || !file || !existsSync(file)) return { typed };
  try {
    const { driver, scripted = false } = openTranscript(file).info;
    return driver === "person" ? { typed: !scripted, attended: !scripted } : { typed: false };
  } catch {
    return { typed, transcript: null };
  }
}

async function afterTool({ event, conversation }: HookCall): Promise<Action[]> {
  const call = callOf(event);
  return [
    ...(await conversation.afterTool(call, call.kind === "shell" ? resultOf(event) : textResultOf(event))),
    ...(await conversation.turnEnd({ usage: readRolloutUsage(event.transcript_path) })),
  ];
}

/** Makes a handler from a function that gives the harness's actions. */
function replying(act: (call: HookCall) => Promise<Action[]>): (call: HookCall) => Promise<object | undefined> {
  return async (call) => {
    const actions = await act(call);
    const reply = replyFor(call.event.hook_event_name, actions);
    const digest = actions.find((action) => action.type === "replace" && action.what === "result");
    // After a tool, this replaces its result and the turn goes on.
    return digest ? { ...reply, continue: false, stopReason: digest.text } : reply;
  };
}

export const codexHooks: HookHost = {
  facts: CODEX,
  events: EVENTS,
  command: wrapperCommand,
  ignores: (folder, env) => isInside(join(CODEX.home(env), "memories"), folder),
  describe,
  conversationOf,
  handlers: {
    SessionStart: replying(async (call) => {
      await startLearner(call, CODEX_LEARNING, "now");
      return startContext(call, GUIDE);
    }),
    SubagentStart: replying((call) => startSubagent(call, GUIDE)),
    UserPromptSubmit: replying(({ event, conversation, note }) =>
      conversation.userMessage({
        text: event.prompt ?? "",
        typed: note?.typed ?? false,
        scripted: note?.attended === false,
      }),
    ),
    PreToolUse: replying(({ event, conversation }) => conversation.beforeTool(callOf(event))),
    PostToolUse: replying(afterTool),
    Stop: replying(async (call) => {
      await startLearner(call, CODEX_LEARNING, "idle");
      return call.conversation.turnEnd({ finished: { lastReply: call.event.last_assistant_message ?? undefined } });
    }),
  },
};
