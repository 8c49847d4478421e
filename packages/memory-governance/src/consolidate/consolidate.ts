import { WaymarkError } from "@x/core";
import type { Memory } from "../api.ts";
import type { Store } from "../store/store.ts";
import { extract } from "./extract.ts";
import { planFrom } from "./merge.ts";
import { openProgress } from "./progress.ts";
import type { ConsolidateOptions, Consolidation } from "./types.ts";

export async function consolidate(
  store: Store,
  memory: Pick<Memory, "apply" | "preview">,
  options: ConsolidateOptions,
): Promise<Consolidation> {
  const { dryRun = false, maxCalls = 0, timeoutMs = 0 } = options;
  if (!(maxCalls >= 0 && timeoutMs >= 0))
    throw new WaymarkError("usage", "maxCalls and timeoutMs must be numbers from 0 up.");
  const progress = openProgress(store);
  const { findings, marks, ...report } = await extract(store, options, progress.markOf);
  // The plan is made only now, so it takes in whatever was written while the model worked.
  const steps = planFrom(store, findings);
  if (dryRun) return { dryRun, steps, outcomes: memory.preview(steps), ...report };
  const outcomes = memory.apply(steps);
  progress.save(marks);
  return { dryRun, steps, outcomes, ...report };
}
