/** Runs jobs in the order they came, at most `limit` at once. A job whose signal fires stops waiting, and is called. */
export function createSlots(limit: number): <T>(job: () => Promise<T>, signal?: AbortSignal) => Promise<T> {
  const waiting = new Set<() => void>();
  let running = 0;
  return async (job, signal) => {
    if (running < limit || signal?.aborted) running++;
    else {
      await new Promise<void>((resolve) => {
        const start = (): void => {
          waiting.delete(start);
          signal?.removeEventListener("abort", start);
          running++;
          resolve();
        };
        waiting.add(start);
        signal?.addEventListener("abort", start);
      });
    }
    try {
      return await job();
    } finally {
      if (--running < limit) waiting.values().next().value?.();
    }
  };
}
