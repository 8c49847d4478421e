import type { Call } from "./command.ts";

/** No bound on the text once the user has asked for a number of items. */
export function budgetFor(call: Pick<Call, "limit">): { budget?: number } {
  return call.limit(-1) < 0 ? {} : { budget: Number.POSITIVE_INFINITY };
}
