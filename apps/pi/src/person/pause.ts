// Tells the person that a large context has gone cold, before they go on and pay for it.
import { cacheOf } from "../cache.ts";
import type { Pi } from "../host.ts";
import type { Runtime } from "../runtime.ts";

export function watchPauses(pi: Pi, current: () => Runtime): void {
  let timer: NodeJS.Timeout | undefined;

  async function look(): Promise<void> {
    clearTimeout(timer);
    const { ctx, main, closed, showNotices } = current();
    if (closed.signal.aborted || !ctx.hasUI || !ctx.isIdle()) return;
    const { lastRequestAt = 0, cache, dollarsPerMillion } = cacheOf(ctx);
    const tokens = ctx.getContextUsage()?.tokens;
    if (!cache || !tokens) return;
    // Pi may warm the cache meanwhile, so the time is worked out afresh at each look.
    const warmFor = lastRequestAt + cache.ttlSeconds * 1000 - Date.now();
    if (warmFor >= 0) lookIn(warmFor + 1000);
    else showNotices(await main.conversation.pause({ tokens, lastRequestAt, cache, dollarsPerMillion }));
  }

  function lookIn(ms: number): void {
    clearTimeout(timer);
    // Advice is not worth an error: a session that has ended makes every call of Pi's throw.
    timer = setTimeout(() => look().catch(() => {}), ms).unref();
  }

  pi.on("session_start", () => lookIn(0));
  pi.on("agent_settled", () => lookIn(0));
}
