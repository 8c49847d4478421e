// The app's history has every result whole, so a capture that was pruned, or made on another server, can be made again.
import { isDeepStrictEqual } from "node:util";
import type { ConversationState } from "../conversation/state.ts";
import { labelOf } from "../features/history/stubs.ts";
import { checkRunKey } from "../features/output/kept-results.ts";
import type { Original } from "../features/output/originals.ts";
import type { Overlay } from "./branch.ts";
import { callFor, type Entry, placeOf } from "./history.ts";
import type { Describe } from "./outgoing.ts";
import { unpack } from "./unpack.ts";

/** By the id of each capture that a digest, a stub or a check's run names, a function that gives what it held. */
export function originalsIn(
  entries: readonly Entry[],
  { results }: Overlay,
  { stubs = [], checkRuns = [] }: ConversationState,
  describe: Describe,
): Map<string, () => Original | undefined> {
  function resultAt(entry: Entry | undefined, at: number): (Original & { exitCode?: number | null }) | undefined {
    const part = entry?.parts[at];
    if (!entry || part?.role !== "tool") return undefined;
    const request = callFor(entries, entry, part.callId);
    const call = request && describe(request);
    const { output, exitCode = results.get(placeOf(entry, at))?.exitCode } = unpack(call, part.text);
    return { label: labelOf(call), text: output, call, exitCode };
  }

  function latestRun(key: readonly string[]): Original | undefined {
    for (const entry of entries.toReversed()) {
      for (const at of entry.parts.keys()) {
        const result = resultAt(entry, at);
        if (result?.call?.kind !== "shell") continue;
        const run = { command: result.call.command, exitCode: result.exitCode };
        if (isDeepStrictEqual(checkRunKey(run.command, result.text), key)) return { ...result, run };
      }
    }
    return undefined;
  }

  const places = [...results].map(([place, { capture }]) => ({ place, capture }));
  for (const [place, , capture] of stubs) places.push({ place, capture });
  const originals = new Map<string, () => Original | undefined>();
  for (const { place, capture } of places) {
    const [index = -1, at = -1] = place.split(".").map(Number);
    if (capture && entries[index]?.parts[at]?.role === "tool")
      originals.set(capture, () => resultAt(entries[index], at));
  }
  for (const [command, output, capture] of checkRuns) originals.set(capture, () => latestRun([command, output]));
  return originals;
}
