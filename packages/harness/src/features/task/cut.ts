// What happens when a context is replaced, by a handoff or by the host.
import { byteLength, clip, fitText, oneLine } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import { block } from "../block.ts";
import { keepResult, type PastResult } from "../output/kept-results.ts";
import { resumeHandoff, type TaskInHand } from "./handoffs.ts";
import { forgetPressure } from "./pressure.ts";

const SIBLING_BYTES = 4608;

/** From here on, the context has seen nothing. */
export async function forgetContext(agent: Pick<Agent, "id" | "libraries" | "state" | "attempt">): Promise<void> {
  agent.state.set({ told: [], stopped: [], excused: [], pendingCut: undefined });
  forgetPressure(agent);
  if (!agent.libraries.has("output")) return;
  const captures = await agent.attempt(() => agent.libraries.captures());
  await agent.attempt(async () => captures?.resetReader(agent.id));
}

/** The text that replaces the context: the handoff, and the results of the other calls of its turn. */
export async function summaryOfCut(
  task: TaskInHand,
  handoff: string,
  siblings: readonly PastResult[],
): Promise<string> {
  const carried: string[] = [];
  for (const result of siblings) {
    const isLong = byteLength(result.text) > SIBLING_BYTES;
    const capture = isLong ? await keepResult(task.libraries, result).catch(() => undefined) : undefined;
    const text = fitText(result.text, SIBLING_BYTES, capture ? `waymark_output with id ${capture} has it all` : "");
    carried.push(block("result", `From the turn of the handoff, ${clip(oneLine(result.label), 120)}:\n${text}`));
  }
  const { text } = await resumeHandoff(task, handoff);
  return [text, ...carried].join("\n");
}
