// The end of a batch of tool calls, and of a turn.
import type { Action, PastResult } from "@x/harness";
import { readClaudePrompts, readClaudeTokens, throughGateway } from "@x/harness/internal";
import { SERVER } from "../places.ts";
import type { ClaudeCall, HookedCall } from "./event.ts";
import { sweepCopies } from "./failed-output.ts";
import { hold, readHeld, replyInParts } from "./held.ts";
import { callOf } from "./tool-call.ts";

function resultOf({ tool_name: name, tool_use_id: id = "", tool_input: input, tool_response }: HookedCall): PastResult {
  const blocks = Array.isArray(tool_response) ? tool_response : [{ text: tool_response }];
  const text = blocks.map((block) => (typeof block?.text === "string" ? block.text : "")).join("\n");
  return { id, label: `${name}: ${input?.command ?? input?.file_path ?? JSON.stringify(input)}`, text };
}

function isHandoff({ tool_name: name = "", tool_input: args }: HookedCall): boolean {
  return throughGateway({ name: name.replace(`${SERVER}__`, ""), args }).name === "waymark_handoff";
}

/** Reminds of what is known about the files that were edited, follows pressure, and starts a handoff's cut. */
export async function afterBatch(call: ClaudeCall): Promise<object | undefined> {
  const { event, conversation } = call;
  const calls = Array.isArray(event.tool_calls) ? event.tool_calls.filter(Boolean) : [];
  const actions: Action[] = [];
  for (const each of calls.filter(({ tool_name: name }) => name !== "Bash")) {
    const hostCall = callOf(each, event.cwd);
    if (hostCall.kind === "write") actions.push(...(await conversation.afterTool(hostCall)));
  }
  // A subagent's event names its parent's transcript.
  const tokens = event.agent_id ? undefined : (event.waymark?.tokens ?? readClaudeTokens(event.transcript_path));
  const usage = tokens === undefined ? undefined : { tokens, window: event.context_window?.context_window_size };
  const siblings = calls.filter((each) => !isHandoff(each)).map(resultOf);
  actions.push(...(await conversation.turnEnd({ usage, siblings })));

  const cut = actions.find((action) => action.type === "cut");
  if (!cut) return replyInParts(call, actions);
  // The context can be replaced only between turns. The mod does that, and starts the next one.
  if (hold(call, { summary: cut.summary })) return { continue: false, stopReason: "Waymark is handing off." };
  return replyInParts(call, [...actions, { type: "append", to: "model", text: cut.summary }]);
}

/** Without the mod, only the transcript says who sent a prompt, and it does so too late for the prompt's own hook. */
async function learnFromTranscript(call: ClaudeCall): Promise<Action[]> {
  const { event, conversation } = call;
  const { learntUntil } = readHeld(call);
  const prompts = learntUntil ? readClaudePrompts(event.transcript_path, learntUntil) : [];
  const actions: Action[] = [];
  for (const { text, at } of prompts.filter(({ typed }) => typed)) {
    hold(call, { learntUntil: at });
    actions.push(...(await conversation.userMessage({ text, typed: true })));
  }
  return actions;
}

export async function afterTurn(call: ClaudeCall): Promise<Action[]> {
  const { event, env, note, conversation } = call;
  sweepCopies(event.session_id, env);
  const learnt = note?.cuts ? [] : await learnFromTranscript(call);
  const finished = await conversation.turnEnd({ finished: { lastReply: event.last_assistant_message ?? undefined } });
  const ask = finished.find((action) => action.type === "ask");
  if (ask) hold(call, { toConfirm: ask.question.id });
  // Anything for the model would make it go on.
  return [...learnt, ...finished].filter((action) => action.type === "append" && action.to === "user");
}
