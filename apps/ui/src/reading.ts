// Learning from history takes minutes, so it goes on between requests and the page asks how far it is.
import { describeError } from "@x/core";
import type { Harness, HistoryOffer, LentModel } from "@x/harness";

export interface ReadingState {
  isRunning: boolean;
  progress?: { host: string; done: number; total: number };
  /** How the last run ended. */
  outcome?: string;
}

export interface Reading {
  offer(): Promise<HistoryOffer>;
  state(): ReadingState;
  /** Without `withModels`, only rules that were stated as rules are found, at no cost. */
  start(withModels: boolean): void;
  stop(): Promise<void>;
}

const A_DAY_MS = 24 * 60 * 60_000;

export function openReading(harness: Harness, models: () => readonly LentModel[]): Reading {
  let state: ReadingState = { isRunning: false };
  let run: { stop: AbortController; ended: Promise<void> } | undefined;

  async function read(withModels: boolean, signal: AbortSignal): Promise<void> {
    state = { isRunning: true };
    const outcome = await harness
      .consolidate({
        models: withModels ? models() : [],
        maxCalls: Number.POSITIVE_INFINITY,
        timeoutMs: A_DAY_MS,
        signal,
        onRead(progress) {
          state = { isRunning: true, progress };
        },
      })
      .then(({ text }) => text)
      .catch((error) => (signal.aborted ? "Stopped. What was found so far is kept." : describeError(error)));
    state = { isRunning: false, outcome };
  }

  return {
    offer: () => harness.learning.offer({ models: models() }),
    state: () => state,
    start(withModels) {
      if (state.isRunning) return;
      const stop = new AbortController();
      run = { stop, ended: read(withModels, stop.signal) };
    },
    async stop() {
      run?.stop.abort();
      await run?.ended;
    },
  };
}
