import type { Repository } from "../files/repository.ts";
import type { ServerPlan } from "./known.ts";
import type { LanguageServer } from "./language-server.ts";

const IDLE_MS = 10 * 60_000;

/** Keeps one warm server for each command. */
export interface ServerPool {
  /** Runs `work` with the server, one call at a time. A server that has hung or died is replaced on the next call. */
  use<T>(plan: ServerPlan, work: (server: LanguageServer, deadline: number) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

interface Slot {
  server?: LanguageServer | undefined;
  queue: Promise<unknown>;
  idle?: NodeJS.Timeout;
  closing: AbortController;
}

/** Makes a `ServerPool` that gives each call `timeoutMs`. */
export function createServerPool(repository: Repository, timeoutMs: number): ServerPool {
  const slots = new Map<string, Slot>();

  async function end(slot: Slot): Promise<void> {
    const { server } = slot;
    clearTimeout(slot.idle);
    slot.server = undefined;
    await server?.close();
  }

  return {
    use(plan, work) {
      const key = JSON.stringify(plan);
      const slot = slots.get(key) ?? { queue: Promise.resolve(), closing: new AbortController() };
      slots.set(key, slot);
      const result = slot.queue.then(async () => {
        const deadline = performance.now() + timeoutMs;
        clearTimeout(slot.idle);
        try {
          if (!slot.server?.alive) await end(slot);
          slot.server ??= await (await import("./language-server.ts")).startServer(
            repository,
            plan,
            deadline,
            slot.closing.signal,
          );
          return await work(slot.server, deadline);
        } catch (error) {
          if ((error as { code?: unknown }).code === "timeout") await end(slot);
          throw error;
        } finally {
          slot.idle = setTimeout(() => end(slot), IDLE_MS).unref();
        }
      });
      slot.queue = result.catch(() => undefined);
      return result;
    },
    async close(): Promise<void> {
      const closed = [...slots.values()];
      slots.clear();
      // Ending a server fails the calls that wait on it, so each queue runs out at once.
      for (const slot of closed) slot.closing.abort();
      await Promise.all(closed.map((slot) => slot.queue.then(() => end(slot))));
    },
  };
}
