import { fitText, type ToolCall } from "@x/core";
import type { Agent } from "../conversation/agent.ts";
import { block } from "../features/block.ts";
import { followImplementation } from "../features/decisions.ts";
import { originOfResult, textForModel } from "../features/exit/exit.ts";
import { afterCall } from "../features/gate/gate.ts";
import { inspectCall } from "../features/gate/inspect.ts";
import { type KeptOutput, keepShellOutput, type ShellResult } from "../features/output/host-output.ts";
import { noteCall } from "../features/output/kept-results.ts";
import { shrinkToolResult } from "../features/output/shrink.ts";
import { remind } from "../features/reminders.ts";
import { addToTranscript, type TranscriptLine } from "../features/task/transcript.ts";
import { type Action, toModel } from "./actions.ts";

async function afterShell(agent: Agent, call: ToolCall & { kind: "shell" }, kept: KeptOutput): Promise<Action[]> {
  const { digest, earlierFix = "" } = kept;
  const isLeftRunning = agent.host.startJob && /[^&]&\s*$/.test(call.command);
  const advice = isLeftRunning
    ? block("job", "Nothing keeps the output of a command after &. Start it with waymark_job.")
    : "";
  if (digest) return [{ type: "replace", what: "result", id: call.id, ...digest }, ...toModel(advice)];
  return toModel(await agent.charge("injected", block("seen", earlierFix) + advice));
}

/** A tool's result shortened, or else with its secrets masked. No action if it can go as it is. */
async function afterOther(agent: Agent, call: ToolCall, result: ShellResult): Promise<Action[]> {
  const { output, keepOnly, onlyToMask, maxBytes = Infinity } = result;
  if (keepOnly || typeof output !== "string") return [];
  const mayShrink = call.kind === "other" && !onlyToMask && agent.libraries.has("output");
  const shrunk = mayShrink ? await agent.attempt(() => shrinkToolResult(agent, call, output)) : undefined;
  const replace = { type: "replace", what: "result", id: call.id } as const;
  if (shrunk && Buffer.byteLength(shrunk.text) <= maxBytes) return [{ ...replace, ...shrunk }];
  const masked = textForModel(agent, output, originOfResult(agent.libraries, call));
  return masked === output ? [] : [{ ...replace, text: fitText(masked, maxBytes, "ask for less") }];
}

/** An old result with fewer characters is not worth a capture. */
const SHORT_PAST = 4096;

/** An old result is only shortened and masked. */
async function afterPast(agent: Agent, call: ToolCall, result: ShellResult): Promise<Action[]> {
  const isShort = typeof result.output === "string" && result.output.length < SHORT_PAST;
  const keeps = call.kind === "shell" && !isShort && agent.libraries.has("output");
  const kept = keeps && (await agent.attempt(() => keepShellOutput(agent, call, result)));
  if (!kept) return afterOther(agent, call, result);
  return kept.digest ? [{ type: "replace", what: "result", id: call.id, ...kept.digest }] : [];
}

const ERROR_BYTES = 200_000;

/** The end of what a command printed, if it failed. */
function errorIn(result: ShellResult | undefined): string | undefined {
  if (!result?.exitCode) return undefined;
  const { output, shown } = result;
  if (output instanceof Uint8Array) return Buffer.from(output.subarray(-ERROR_BYTES)).toString();
  // A stream of chunks can be read only once.
  return typeof output === "string" ? output : shown;
}

function lineFor(call: ToolCall, result: ShellResult | undefined): TranscriptLine | undefined {
  if (call.kind === "shell") return { type: "shell", command: call.command, exitCode: result?.exitCode };
  return call.kind === "write" ? { type: "write", paths: call.paths } : undefined;
}

/** Keeps and shrinks a result, and gives the reminders for a call's files, commands and error. */
export async function afterTool(agent: Agent, call: ToolCall, result?: ShellResult): Promise<Action[]> {
  noteCall(agent, call.id);
  if (result?.isPast) return afterPast(agent, call, result);
  const inspected = await inspectCall(agent, call);
  const done = lineFor(call, result);
  if (done) await agent.attempt(() => addToTranscript(agent, done));
  const keeps = result && agent.libraries.has("output");
  const kept =
    keeps && call.kind === "shell" ? await agent.attempt(() => keepShellOutput(agent, call, result)) : undefined;
  await agent.attempt(() => afterCall(agent, inspected, result?.exitCode === 0 && !kept?.reportsFailures));
  const actions = kept && call.kind === "shell" ? await afterShell(agent, call, kept) : [];
  if (result && !kept) actions.push(...(await afterOther(agent, call, result)));
  if (call.kind === "other") return actions;
  if (call.kind === "write") await agent.attempt(() => followImplementation(agent));
  const reminders = await agent.attempt(() => remind(agent, inspected, { error: errorIn(result) }));
  return [...actions, ...toModel(reminders)];
}
