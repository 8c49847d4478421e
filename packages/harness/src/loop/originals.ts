// The app's history has every result whole, so a capture that was pruned, or made on another server, can be made again.
import type { ConversationState } from "../conversation/state.ts";
import { labelOf } from "../features/history/stubs.ts";
import type { Original } from "../features/output/originals.ts";
import type { Overlay } from "./branch.ts";
import { callFor, type Entry } from "./history.ts";
import type { Describe } from "./outgoing.ts";
import { unpack } from "./unpack.ts";

/** By the id of each capture that a digest or a stub names, a function that gives what it held. */
export function originalsIn(
  entries: readonly Entry[],
  { results }: Overlay,
  { stubs = [] }: ConversationState,
  describe: Describe,
): Map<string, () => Original> {
  const places = [...results].map(([place, { capture }]) => ({ place, capture }));
  for (const [place, , capture] of stubs) places.push({ place, capture });
  const originals = new Map<string, () => Original>();
  for (const { place, capture } of places) {
    const [index = -1, at = -1] = place.split(".").map(Number);
    const entry = entries[index];
    const part = entry?.parts[at];
    if (!capture || !entry || part?.role !== "tool") continue;
    originals.set(capture, () => {
      const request = callFor(entries, entry, part.callId);
      const call = request && describe(request);
      return { label: labelOf(call), text: unpack(call, part.text).output, call };
    });
  }
  return originals;
}
