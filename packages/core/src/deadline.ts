/** Waits for `work`, but rejects with `late()` after `ms`, and with the signal's reason when it aborts. The work goes on. */
export function withDeadline<T>(work: Promise<T>, ms: number, late: () => Error, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => fail(late()), ms);
    const onAbort = (): void => fail(signal?.reason);
    function stopWaiting(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
    }
    function fail(error: unknown): void {
      stopWaiting();
      reject(error);
    }
    signal?.addEventListener("abort", onAbort);
    if (signal?.aborted) onAbort();
    work.then(resolve, fail).finally(stopWaiting);
  });
}
