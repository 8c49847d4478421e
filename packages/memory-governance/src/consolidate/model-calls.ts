// Calls a model within a run's limits, and notes why the run had to stop.
import { describeError } from "@x/core";
import type { ConsolidateOptions, Consolidation } from "./types.ts";

export type Report = Pick<Consolidation, "calls" | "unsupported" | "stopped" | "problems">;

export interface ModelCalls {
  report: Report;
  /** Whether the run has time left. Throws if it was cancelled. */
  mayGoOn(): boolean;
  /** The model's reply, or `undefined` if the call may not be made or failed. `toSpare` calls must remain after it. */
  ask(prompt: string, toSpare?: number): Promise<{ text: unknown } | undefined>;
}

export function openModelCalls(options: ConsolidateOptions): ModelCalls {
  const { complete, signal, maxCalls = 8, timeoutMs = 120_000 } = options;
  const deadline = performance.now() + timeoutMs;
  const report: Report = { calls: 0, unsupported: 0, problems: [] };

  function mayGoOn(): boolean {
    signal?.throwIfAborted();
    if (performance.now() >= deadline) report.stopped = "time";
    // A call that did not fit leaves room for a smaller one.
    return !report.stopped || report.stopped === "calls";
  }

  /** Gives `undefined` once time is up, whether or not the model obeys its signal. */
  async function askInTime(prompt: string): Promise<{ text: unknown } | undefined> {
    const end = new AbortController();
    const stop = (): void => end.abort();
    const timer = setTimeout(stop, Math.min(deadline - performance.now(), 2 ** 31 - 1));
    signal?.addEventListener("abort", stop);
    const ended = new Promise<undefined>((resolve) => end.signal.addEventListener("abort", () => resolve(undefined)));
    const answer = async (): Promise<{ text: unknown }> => ({ text: await complete?.(prompt, { signal: end.signal }) });
    try {
      return await Promise.race([ended, answer()]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }

  async function ask(prompt: string, toSpare = 0): Promise<{ text: unknown } | undefined> {
    if (!mayGoOn()) return undefined;
    if (report.calls + toSpare >= maxCalls || options.mayCall?.(prompt, toSpare) === false) {
      report.stopped = "calls";
      return undefined;
    }
    report.calls++;
    const reply = await askInTime(prompt).catch((error) => {
      report.stopped = "model";
      report.problems.push(`The model failed: ${describeError(error)}`);
      return undefined;
    });
    signal?.throwIfAborted();
    if (!reply && report.stopped !== "model") report.stopped = "time";
    return reply;
  }

  return { report, mayGoOn, ask };
}
