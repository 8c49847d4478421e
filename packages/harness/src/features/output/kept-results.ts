// The captures behind a conversation's tool results.
import { hashOf, type ToolCall, WaymarkError } from "@x/core/internal";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { MASKED_BY_FILE, originOfResult } from "../exit/exit.ts";

/** A tool result that is in the context. */
export interface PastResult {
  id: string;
  /** What produced it, in a few words, such as the command. */
  label: string;
  text: string;
  /** Its capture, if it has one. */
  capture?: string;
}

/** By the id of the call, or `null` if several calls had that id. Losing it costs only a second capture. */
const capturesOf = perAgent(() => new Map<string, string | null>());

/** Notes that a call has ended. Some providers number each reply's calls afresh, and then an id names no one result. */
export function noteCall(agent: Pick<Agent, "state">, call: string): void {
  const captures = capturesOf(agent);
  captures.set(call, captures.has(call) ? null : "");
}

/** Notes the capture of a call's result, which is from now on this conversation's `last`. */
export function noteCapture(agent: Pick<Agent, "state">, capture: string | null, call?: string): void {
  if (!capture) return;
  agent.state.set({ lastCapture: capture });
  const captures = capturesOf(agent);
  if (call && captures.get(call) === "") captures.set(call, capture);
}

const CHECK_RUNS_KEPT = 20;

/** How the state names a run of a check. */
export const checkRunKey = (command: string, output: string): [string, string] => [
  hashOf(command, 8),
  hashOf(output, 8),
];

/** Captures are not replicated, so another server is told which results in the history are those of checks. */
export function noteCheckRun({ state }: Pick<Agent, "state">, key: [string, string], capture: string): void {
  const others = state.read().checkRuns?.filter(([command]) => command !== key[0]) ?? [];
  state.set({ checkRuns: [...others.slice(1 - CHECK_RUNS_KEPT), [...key, capture]] });
}

export function captureOfCall(agent: Pick<Agent, "state">, call: string): string | undefined {
  return capturesOf(agent).get(call) || undefined;
}

/** The id of a result's capture, which is made now unless it has one that is still kept. Throws if it cannot be. `newId` is for one that is made again. */
export async function keepResult(
  libraries: WiredLibraries,
  { label, text, capture }: Omit<PastResult, "id">,
  { call, isMasked, newId }: { call?: ToolCall; isMasked?: boolean; newId?: string } = {},
): Promise<string> {
  const captures = await libraries.captures();
  const known = capture && (await captures.get(capture).catch(() => undefined));
  if (known) return known.id;
  // The label may be a check's command line, and this copy must not pass for a run of it.
  const command = ["tool-result", label];
  const { id, notes } = await captures.ingest({
    command,
    output: text,
    unseen: true,
    id: newId,
    origin: isMasked ? MASKED_BY_FILE : originOfResult(libraries, call),
  });
  if (id === null) throw new WaymarkError("storage", notes.join(" ") || "The captures cannot be written.");
  return id;
}

/** The name under which this context reads commands' output. One that starts empty has seen nothing, whatever its id. */
export async function readerOf({ id, libraries, state }: Pick<Agent, "id" | "libraries" | "state">): Promise<string> {
  if (state.read().lastCapture) return id;
  const captures = await libraries.captures();
  try {
    captures.resetReader(id);
  } catch {
    // Nothing was kept where nothing can be written, and the run itself reports that.
  }
  return id;
}
