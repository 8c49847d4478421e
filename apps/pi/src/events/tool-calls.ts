// Pi's own tools, as the harness's `beforeTool` and `afterTool`.

import type { ShellResult, ToolCall } from "@x/harness";
import { callOf } from "../calls.ts";
import type { Pi, ToolCallEvent, ToolOutput } from "../host.ts";
import { textOf, textsFor } from "../messages.ts";
import { callingAgent, type Runtime } from "../runtime.ts";
import { readShellResult } from "./shell-result.ts";

/** What a digested result keeps in the session, in place of Pi's copy of the unmasked output. */
export interface DigestDetails {
  waymark?: { v: 1; capture?: string };
}

function hostCall(pi: Pi, { toolName, toolCallId: id, input }: ToolCallEvent, cwd: string): ToolCall {
  const { annotations } = pi.getAllTools().find(({ name }) => name === toolName) ?? {};
  const call = callOf({ id, name: toolName, arguments: input }, cwd, annotations);
  return call.kind === "shell" ? { ...call, prelude: pi.getSettings().shellCommandPrefix } : call;
}

function resultOf(call: ToolCall, event: ToolOutput, startedAt: number): ShellResult | undefined {
  if (call.kind === "shell") return readShellResult(event, startedAt);
  const isText = event.content.every(({ type }) => type === "text");
  return isText ? { output: textOf(event) } : undefined;
}

export function followToolCalls(pi: Pi, current: () => Runtime): void {
  /** Calls as the model wrote them, since the guard rewrites Pi's copy. */
  const running = new Map<string, { call: ToolCall; at: number }>();

  pi.on("tool_call", async (event, ctx) => {
    const { conversation, pending } = callingAgent(current());
    const call = hostCall(pi, event, ctx.cwd);
    for (const action of await conversation.beforeTool(call)) {
      if (action.type === "block") return { block: true, reason: action.reason };
      if (action.type === "replace" && action.what === "command") event.input.command = action.command;
      // Pi has no way to say something before a call that goes ahead.
      if (action.type === "append" && action.to === "model") pending.push(action.text);
    }
    running.set(call.id, { call, at: Date.now() });
    return undefined;
  });

  pi.on("tool_result", async (event) => {
    const runtime = current();
    const agent = callingAgent(runtime);
    const { call, at = 0 } = running.get(event.toolCallId) ?? {};
    running.delete(event.toolCallId);
    if (!call || (event.isError && call.kind !== "shell")) return undefined;
    const result = resultOf(call, event, at);
    // A call that a script or another tool makes wants the data itself.
    const keepOnly = event.parentToolCallId !== agent.spawnCall;
    const actions = runtime.showNotices(await agent.conversation.afterTool(call, result && { ...result, keepOnly }));
    agent.pending.push(...textsFor(actions, "model"));
    const digest = actions.find((action) => action.type === "replace" && action.what === "result");
    if (!digest) return undefined;
    const details: DigestDetails = { waymark: { v: 1, capture: digest.capture } };
    const content = [{ type: "text", text: digest.text }];
    // Another tool's details are its own renderer's.
    return { content, ...(call.kind === "shell" && { details }), structuredContent: event.structuredContent };
  });

  pi.on("agent_settled", () => running.clear());
}
