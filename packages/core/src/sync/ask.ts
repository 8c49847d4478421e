import { withDeadline } from "../deadline.ts";
import { describeError, WaymarkError } from "../errors.ts";

const TIMEOUT_MS = 10_000;

/** The error for a store that is down or does not answer. */
export function unreachable(why: string, cause?: unknown): WaymarkError {
  const hint = "Everything is kept here, and is sent by the next sync.";
  return new WaymarkError("unavailable", `The remote store could not be reached: ${why}`, { hint, cause });
}

/** Waits for a store's answer, up to a deadline. A `WaymarkError` is passed on, and any other fault is an outage. */
export async function askStore<T>(answer: Promise<T>, timeoutMs = TIMEOUT_MS): Promise<T> {
  try {
    return await withDeadline(answer, timeoutMs, () => unreachable(`no answer in ${timeoutMs} ms`));
  } catch (cause) {
    throw cause instanceof WaymarkError ? cause : unreachable(describeError(cause), cause);
  }
}
