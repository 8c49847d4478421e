// Taking old tool results out of a context, in such a way that they can still be read.
import { byteLength, clip, formatBytes, oneLine } from "@x/core";
import type { Agent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";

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
  if (result.capture) return result.capture;
  if (!libraries.has("output")) return null;
  const captures = await libraries.captures();
  const { id } = await captures.ingest({ command: result.label || "tool result", output: result.text, unseen: true });
  return id;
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
  for (const result of chooseOldOutput(results())) {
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
