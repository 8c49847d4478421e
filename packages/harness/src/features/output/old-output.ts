// Taking old tool results out of a context, in such a way that they can still be read.
import { byteLength, clip, formatBytes, oneLine } from "@x/core";
import type { HistoryCall } from "@x/handoff";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { callReader } from "../history/calls.ts";
import { keepResult } from "./kept-results.ts";

/** A tool result that is in the context. */
export interface PastResult {
  id: string;
  /** What produced it, in a few words, such as the command. */
  label: string;
  text: string;
  /** Its capture, if it has one. */
  capture?: string;
}

/** The id of a result's capture, which is made now if it has none. `null` if it cannot be kept. */
export async function captureOf(libraries: WiredLibraries, result: PastResult): Promise<string | null> {
  return keepResult(libraries, result).catch(() => null);
}

/** The calls that this agent has seen go by, by id, in case their results are to be trimmed. */
export const seenCalls = perAgent(() => new Map<string, HistoryCall>());

/** A result that comes with no call is judged by its label, as in `read: docs/SKILL.md`. */
function callOf(agent: Pick<Agent, "state">, { id, label }: PastResult): HistoryCall {
  const [name = ""] = /^[\w.-]+(?=:|$)/.exec(label) ?? [];
  const seen = seenCalls(agent).get(id);
  return { id, kind: "shell", command: label, ...seen, name: seen?.name || name };
}

/** Stubs for the old bulky results. They go in one batch, so that the prompt cache is broken once. */
export async function trimOldOutput(
  agent: Pick<Agent, "id" | "libraries" | "state">,
  results: () => readonly PastResult[],
): Promise<Array<{ id: string; text: string; capture: string }>> {
  const { libraries } = agent;
  const { handoff } = await libraries.config();
  if (handoff?.trimOldOutput === false || !libraries.has("output") || agent.state.read().paused) return [];
  const { chooseOldOutput } = await import("@x/handoff");
  const captures = await libraries.captures();
  const stubs = [];
  const factsOf = await callReader(libraries);
  const removable = results().filter((result) => !factsOf(callOf(agent, result)).keep);
  for (const result of chooseOldOutput(removable)) {
    const capture = await captureOf(libraries, result);
    if (!capture) continue;
    const size = byteLength(result.text);
    const label = clip(oneLine(result.label), 80);
    const text = `[Old output removed (${formatBytes(size)}): ${label}. waymark_output with id ${capture} has it.]`;
    captures.ledger.record({ kind: "trimmed", hostBytes: size, shownBytes: byteLength(text) });
    stubs.push({ id: result.id, text, capture });
  }
  // The agent no longer sees the last run, so its next one must get a full digest.
  if (stubs.length > 0) captures.resetReader(agent.id);
  return stubs;
}
