// Reading past conversations with the hosts' models, as `install` and `memory consolidate` both do.
import { WaymarkError } from "@x/core";
import type { Consolidated, ConsolidateOptions } from "@x/harness";
import { consolidate } from "@x/harness/internal";
import type { Call } from "../../framework/command.ts";

const A_DAY_MS = 24 * 60 * 60_000;

/** Reads all of it, with progress on stderr. Ctrl-C stops it, and what was found by then is kept. */
export async function readHistory(
  { libraries, warn }: Pick<Call, "libraries" | "warn">,
  options: ConsolidateOptions,
): Promise<Consolidated> {
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  if (options.models?.length) warn("Reading. Ctrl-C stops it, and the next run goes on from there.");
  try {
    return await consolidate(libraries, {
      ...options,
      maxCalls: Number.POSITIVE_INFINITY,
      timeoutMs: A_DAY_MS,
      signal: stop.signal,
      onRead: ({ host, done, total }) => warn(`${host}: ${done} of ${total} conversations`),
    });
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    const hint = "`waymark memory consolidate` goes on from there.";
    throw new WaymarkError("refused", "Stopped. What was found so far is kept.", { hint });
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
