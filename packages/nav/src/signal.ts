import { WaymarkError } from "@x/core";
import type { Repository } from "./files/repository.ts";
import { createRipgrep } from "./files/ripgrep.ts";

/** What every call takes. */
export interface CallOptions {
  /** Ends the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** The repository without the files that `isHidden` names: they are in no listing or search, and cannot be read. */
export function hiding(repository: Repository, isHidden: (file: string) => boolean): Repository {
  const { ripgrep, sources } = repository;
  return {
    ...repository,
    ripgrep: {
      files: async (scope) => (await ripgrep.files(scope)).filter((file) => !isHidden(file)),
      lines: (args, scope, onHit) =>
        ripgrep.lines(args, scope, (file, line, text) => {
          if (!isHidden(file)) onHit(file, line, text);
        }),
    },
    sources: {
      parse: sources.parse,
      read(file) {
        if (isHidden(file)) throw new WaymarkError("refused", `A rule says that ${file} may not be read.`);
        return sources.read(file);
      },
    },
  };
}

/** The repository as one call sees it: nothing more is read or started once `signal` has fired. */
function until(repository: Repository, signal: AbortSignal | undefined): Repository {
  const { paths, env, assets, sources, kept } = repository;
  return {
    ...repository,
    signal,
    ripgrep: createRipgrep(paths, env, { assets, signal, forOneCall: true, kept }),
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
