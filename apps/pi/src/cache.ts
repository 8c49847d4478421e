// The provider's prompt cache, as far as Pi knows it: the model's prices, and when it was last used.
import type { CachePrices, PrepareOptions } from "@x/harness";
import type { Context, Model } from "./host.ts";

/** Most models in Pi's catalog state no lifetime. A long one errs towards editing less. */
const UNSTATED_TTL_SECONDS = 1800;
const LONG_WRITE_PRICE = 2;

function pricesOf({ cost, promptCache }: Model): CachePrices {
  const long = process.env.PI_CACHE_RETENTION === "long" ? promptCache?.long : undefined;
  const ttlSeconds = long ?? promptCache?.short ?? UNSTATED_TTL_SECONDS;
  // A model that costs nothing still takes time to read a changed prefix.
  if (!cost?.input) return { ttlSeconds, read: 0.1, write: 1.25 };
  const write = long && cost.cacheWrite ? LONG_WRITE_PRICE : cost.cacheWrite / cost.input || 1;
  return { ttlSeconds, read: cost.cacheRead / cost.input || 1, write };
}

/** What `prepare` and `pause` need to know of the request that would be made now. */
export function cacheOf({ model, sessionManager }: Context): PrepareOptions {
  const branch = sessionManager.getBranch();
  const replyAt = branch.findLastIndex(({ message }) => message?.role === "assistant");
  const reply = branch[replyAt]?.message;
  const since = branch.slice(replyAt + 1);
  const warmed = since.findLast(({ kind }) => kind === "cache_warm")?.timestamp;
  const isOtherModel = reply?.model !== model?.id || reply?.provider !== model?.provider;
  return {
    cache: model && pricesOf(model),
    dollarsPerMillion: model?.cost?.input,
    window: model?.contextWindow,
    model: model?.id,
    // Pi then has the provider drop the reasoning that an edit voids.
    bindsThinking: model?.compat?.supportsMidConvoEffort ? false : undefined,
    lastRequestAt: warmed ? Date.parse(warmed) : (reply?.timestamp ?? Date.now()),
    cold: isOtherModel || since.some(({ type }) => type === "compaction"),
  };
}
