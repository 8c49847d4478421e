import { WaymarkError } from "@x/core";
import type { CheckedDecision, DecisionInput, Recorded } from "@x/decisions";
import type { FoundDecision, MemoryRecord } from "@x/memory-governance";
import type { Agent } from "../conversation/agent.ts";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { fromRoot, makeAnchors } from "./anchors.ts";

const MAX_FOLLOWED = 20;

/** A decision whose files and anchors are still named as someone in `cwd` typed them. */
export type DecisionRequest = Omit<DecisionInput, "anchors"> & { anchors?: readonly string[] };

/** Checks a request's anchors against the code, and names its files from the root. */
export async function draftDecision(libraries: WiredLibraries, request: DecisionRequest): Promise<DecisionInput> {
  const files = request.files?.map((file) => fromRoot(libraries.workspace, file) ?? file);
  return { ...request, files, anchors: await makeAnchors(libraries, request.anchors ?? []) };
}

/** Records a decision that no person has confirmed. Its anchors follow this conversation's edits until it is implemented. */
export async function recordDecision(
  { libraries, state }: Pick<Agent, "libraries" | "state">,
  request: DecisionRequest,
): Promise<Recorded> {
  const decisions = await libraries.decisions();
  const recorded = decisions.add(await draftDecision(libraries, request));
  state.add("told", [recorded.id]);
  if (recorded.anchors.length > 0) state.add("implementing", [recorded.id], MAX_FOLLOWED);
  return recorded;
}

/** Stores a decision that was found in a conversation, and that a person has approved. */
export async function fileDecision(
  libraries: WiredLibraries,
  { id, claim, decision, evidence, updatedAt }: MemoryRecord & { decision: FoundDecision },
): Promise<string> {
  const { question: context, alternatives, reason: rationale, maker } = decision;
  const [said] = evidence;
  const choices = [claim, ...new Set(alternatives.filter((other) => other !== claim))];
  const source = said?.ref ? { ref: `conversation ${said.ref}:${said.lines}` } : undefined;
  // After an approval that was undone, the next is a new one.
  const importKey = `memory ${id} ${updatedAt}`;
  const input = { importKey, context, choices, chosen: 1, rationale, maker, at: said?.at, source };
  const decisions = await libraries.decisions();
  const [filed] = decisions.import([input], { confirmed: true });
  if (filed?.id) return filed.id;
  throw new WaymarkError("invalid", `${id.slice(0, 8)} could not be stored as a decision: ${filed?.reason}`);
}

/** Anchors a decision to the code as it is now: to these targets, or with none to its own. */
export async function reanchorDecision(
  libraries: WiredLibraries,
  id: string,
  targets: readonly string[] = [],
): Promise<CheckedDecision> {
  const decisions = await libraries.decisions();
  return decisions.reanchor(id, targets.length > 0 ? await makeAnchors(libraries, targets) : undefined);
}

/**
 * Keeps the decisions that this conversation made anchored to the code that it writes for them. Once the agent has
 * finished with that code changed, a decision counts as implemented, and the next change is a warning.
 */
export async function followImplementation(
  { libraries, state }: Pick<Agent, "libraries" | "state">,
  { finished = false } = {},
): Promise<void> {
  const { implementing = [] } = state.read();
  if (implementing.length === 0) return;
  const decisions = await libraries.decisions();
  for (const { id, anchors } of decisions.list({ current: true }).items) {
    if (!implementing.includes(id)) continue;
    const now = await decisions.reanchor(id);
    if (JSON.stringify(now.anchors) !== JSON.stringify(anchors)) state.add("implemented", [id], MAX_FOLLOWED);
  }
  const { implemented = [] } = state.read();
  if (!finished || implemented.length === 0) return;
  state.set({ implementing: implementing.filter((id) => !implemented.includes(id)), implemented: undefined });
}
