import type { MemoryRecord } from "../record/record.ts";
import type { Change } from "../store/events.ts";
import type { Related } from "./neighbours.ts";

/** What became of a proposal or of a step in a plan. */
export interface Outcome extends Related {
  /** `saved` is in force; `waiting` is in the inbox; `duplicate` and `dropped` change nothing; `refused` was not valid. */
  outcome: "saved" | "waiting" | "duplicate" | "dropped" | "refused";
  /** The new record, or the one that made this a repeat. */
  record?: MemoryRecord;
  /** Why it was not saved. */
  reasons: string[];
}

/** An outcome, and the events that bring it about. */
export interface Ruling extends Outcome {
  changes: Change[];
}

export function ruling(
  outcome: Outcome["outcome"],
  reason: string,
  record?: MemoryRecord,
  changes: Change[] = [],
): Ruling {
  return { outcome, record, reasons: reason ? [reason] : [], conflicts: [], similar: [], changes };
}
