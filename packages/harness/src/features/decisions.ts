import type { DecisionInput, Recorded } from "@x/decisions";
import type { WiredLibraries } from "../libraries/libraries.ts";
import { fromRoot, makeAnchors } from "./anchors.ts";

/** A decision whose files and anchors are still named as someone in `cwd` typed them. */
export type DecisionRequest = Omit<DecisionInput, "anchors"> & { anchors?: readonly string[] };

/** Checks a request's anchors against the code, and names its files from the root. */
export async function draftDecision(libraries: WiredLibraries, request: DecisionRequest): Promise<DecisionInput> {
  const files = request.files?.map((file) => fromRoot(libraries.workspace, file) ?? file);
  return { ...request, files, anchors: await makeAnchors(libraries, request.anchors ?? []) };
}

/** Records a decision that no person has confirmed. */
export async function recordDecision(libraries: WiredLibraries, request: DecisionRequest): Promise<Recorded> {
  const decisions = await libraries.decisions();
  return decisions.add(await draftDecision(libraries, request));
}
