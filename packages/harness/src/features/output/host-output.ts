// Keeping and digesting what a host's own shell tool printed.
import { byteLength, fitText, type ToolCall } from "@x/core/internal";
import type { RunResult } from "@x/ctx-store";
import type { Agent } from "../../conversation/agent.ts";
import { readShellCall } from "../gate/inspect.ts";
import { followUpFix } from "./fixes.ts";
import { checkRunKey, noteCapture, noteCheckRun, readerOf } from "./kept-results.ts";
import { shrinkShellOutput } from "./shrink.ts";

/** What the host's shell tool produced. */
export interface ShellResult {
  /** All of the output that the host has. */
  output: string | Uint8Array | Iterable<Uint8Array>;
  exitCode?: number | null;
  ended?: "timed-out" | "cancelled";
  seconds?: number;
  /** Why some output is missing, if the host cut it. */
  partial?: string;
  /** The file that `output` was read from. Forgetting the capture deletes it. */
  hostFile?: string;
  /** The text that the host would give the model by itself. */
  shown?: string;
  /** The files here may not be as the command left them, so whether its result is current cannot be told. */
  treeUnknown?: boolean;
  /** The result is an old one, or its call did nothing. It is shortened if it is long, and nothing is learnt from it. */
  isPast?: boolean;
  /** The host cannot replace this result, so it is only kept. */
  keepOnly?: boolean;
  /** Replacing it costs something, so that is done only to mask a secret. */
  onlyToMask?: boolean;
  /** The host can replace it, but with no more bytes than this. */
  maxBytes?: number;
}

/** What the model should get beyond the host's own text, if anything. */
export interface KeptOutput {
  /** Text to give in place of the host's. */
  digest?: { text: string; capture?: string };
  /** What is known of an earlier fix, where there is no digest to say it. */
  earlierFix?: string;
  reportsFailures?: boolean;
}

/** Whether a command that exited with 0 printed a report with failures, as a script with a pipe in it can. */
export const reportsFailures = ({ capture }: RunResult): boolean => /report/.test(capture.hidden ?? "");

/** Whether all that a shell line did, besides reading, was done inside a wrapper that keeps its own capture. */
async function isWrapped(agent: Pick<Agent, "state">, call: ToolCall & { kind: "shell" }): Promise<boolean> {
  const { review } = await readShellCall(agent, call);
  const { commands } = review;
  const keepsOutput = commands.some(({ wrapper }) => wrapper && wrapper !== "guard");
  return keepsOutput && commands.every(({ wrapper, inside, effect }) => wrapper || inside || effect === "read-only");
}

function addsNothing(answer: RunResult, shown: string | undefined): boolean {
  const hostShowsIt = shown?.includes(answer.text.trim()) ?? true;
  return answer.form === "whole" && answer.notes.length === 0 && hostShowsIt;
}

export async function keepShellOutput(
  agent: Pick<Agent, "id" | "libraries" | "state" | "notify" | "attempt">,
  call: ToolCall & { kind: "shell" },
  { shown, keepOnly, onlyToMask, isPast, ...result }: ShellResult,
): Promise<KeptOutput> {
  const { id, command, cwd } = call;
  const captures = await agent.libraries.captures();
  if (await isWrapped(agent, call)) {
    // A wrapper in a sandbox cannot write to the home, so the fixes that it saw are brought there now.
    for (const fix of await captures.gatherFixes()) await followUpFix(agent.libraries, fix, agent.notify);
    return {};
  }
  const { paused } = agent.state.read();
  const answer = await captures.ingest({
    ...result,
    command,
    cwd,
    treeUnknown: result.treeUnknown || isPast,
    context: isPast ? undefined : await readerOf(agent),
    hostBytes: shown === undefined ? undefined : byteLength(shown),
    hostText: keepOnly
      ? undefined
      : (shown ?? (typeof result.output === "string" ? result.output.slice(0, 1 << 20) : undefined)),
    unseen: keepOnly || onlyToMask || paused,
  });
  noteCapture(agent, answer.id, id);
  const mayGoElsewhere = agent.libraries.options.sync !== undefined && !isPast;
  if (mayGoElsewhere && answer.id && answer.capture.check && typeof result.output === "string") {
    noteCheckRun(agent, checkRunKey(command, result.output), answer.id);
  }
  await followUpFix(agent.libraries, answer.newFix, agent.notify);
  const kept = await textToGive(agent, command, answer, shown);
  const digest = kept.digest ?? maskedHostText(answer, result.maxBytes);
  return { ...kept, digest, reportsFailures: reportsFailures(answer) };
}

/** Where the host's own text would stand and holds a secret: that text masked, as far as the host takes it. */
function maskedHostText({ hostText, id }: RunResult, maxBytes = Number.POSITIVE_INFINITY): KeptOutput["digest"] {
  if (hostText === undefined) return undefined;
  const more = id ? `waymark_output with id ${id} has the rest` : "ask for less";
  return { text: fitText(hostText, maxBytes, more), capture: id ?? undefined };
}

async function textToGive(
  agent: Pick<Agent, "libraries" | "state" | "notify">,
  command: string,
  answer: RunResult,
  shown: string | undefined,
): Promise<KeptOutput> {
  const { paused } = agent.state.read();
  if (answer.unseen) {
    const earlierFix = answer.remarks.find(({ kind }) => kind === "earlier-fix")?.text;
    return paused ? {} : { earlierFix };
  }
  // With no capture behind a digest, the host's own text is the better one.
  if (answer.id === null) {
    for (const note of answer.notes) agent.notify(note);
    return {};
  }
  const { renderAnswer } = await import("@x/ctx-store");
  const digest = { text: renderAnswer(answer), capture: answer.id };
  const shrunk = answer.form === "digest" ? undefined : await shrinkShellOutput(agent, command, digest);
  return !shrunk && addsNothing(answer, shown) ? {} : { digest: shrunk ?? digest };
}
