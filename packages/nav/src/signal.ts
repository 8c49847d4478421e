import type { Repository } from "./files/repository.ts";
import { createRipgrep } from "./files/ripgrep.ts";

/** What every call takes. */
export interface CallOptions {
  /** Ends the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** The repository as one call sees it: nothing more is read or started once `signal` has fired. */
function until(repository: Repository, signal: AbortSignal | undefined): Repository {
  const { paths, env, assets, sources } = repository;
  return {
    ...repository,
    signal,
    ripgrep: createRipgrep(paths, env, { assets, signal, forOneCall: true }),
    sources: {
      parse: sources.parse,
      read(file) {
        signal?.throwIfAborted();
        return sources.read(file);
      },
    },
  };
}

/** Runs `work`, and rejects as soon as `signal` fires. */
export async function abortable<T>(
  repository: Repository,
  signal: AbortSignal | undefined,
  work: (repository: Repository) => Promise<T>,
): Promise<T> {
  if (!signal) return work(until(repository, signal));
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    work(until(repository, signal))
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}
