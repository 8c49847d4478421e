import type { Ruling } from "../review/outcome.ts";
import { stepRuler, writeRulings } from "../review/plan.ts";
import type { Store } from "../store/store.ts";
import type { Import, ImportPlan } from "./types.ts";

const MAX_NEW_CANDIDATES = 2000;

/** Sends a plan's claims to the inbox in one write. No projection is refreshed, since the workbook may be a source. */
export function applyImport(store: Store, { sources, claims, problems }: ImportPlan, dryRun: boolean): Import {
  const ruleOn = stepRuler(store);
  const rulings: Array<Ruling & { ref: string }> = [];
  let added = 0;
  for (const { ref, proposal } of claims) {
    if (added === MAX_NEW_CANDIDATES) break;
    const ruling = ruleOn({ action: "add", proposal, source: { channel: "import", ref } });
    if (ruling.outcome === "waiting") added++;
    rulings.push({ ...ruling, ref });
  }
  if (!dryRun) writeRulings(store, rulings);
  const outcomes = rulings.map(({ changes: _, ...outcome }) => outcome);
  return { dryRun, sources, outcomes, left: claims.length - rulings.length, problems };
}
