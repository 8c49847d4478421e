/** A provider's prompt cache. Prices are multiples of the plain input price. */
export interface CachePrices {
  /** How long an entry lasts after its last use. */
  ttlSeconds: number;
  read: number;
  write: number;
}

/** What is assumed of a provider that says nothing. The long life errs towards editing less. */
export const USUAL_CACHE: CachePrices = { ttlSeconds: 1800, read: 0.1, write: 1.25 };

/** What going on with a context that has gone cold costs, beside a handoff. All but `idleSeconds` are in plain input tokens. */
export interface PausePrice {
  idleSeconds: number;
  tokens: number;
  /** The next request, and each one after it. */
  goingOn: { first: number; each: number };
  handingOff: { first: number; each: number };
}

const LARGE_CONTEXT_TOKENS = 50_000;
/** A handoff, and the files that the agent will read again after it. */
export const FRESH_START_TOKENS = 10_000;

/** Prices a pause. It gives nothing while the cache is warm, or for a context too small to be worth a word. */
export function pricePause(context: {
  /** The history, without the standing prompt. */
  tokens: number;
  standingTokens?: number;
  idleSeconds: number;
  cache?: CachePrices;
}): PausePrice | undefined {
  const { tokens, standingTokens = 0, idleSeconds, cache = USUAL_CACHE } = context;
  if (!(idleSeconds > cache.ttlSeconds) || tokens < LARGE_CONTEXT_TOKENS || cache.read >= cache.write) return undefined;
  const priceOf = (size: number): PausePrice["goingOn"] => ({ first: size * cache.write, each: size * cache.read });
  return {
    idleSeconds,
    tokens: tokens + standingTokens,
    goingOn: priceOf(tokens + standingTokens),
    handingOff: priceOf(FRESH_START_TOKENS + standingTokens),
  };
}

/** A pause's price for the person, in dollars if the price of a million input tokens is known. */
export function renderPausePrice(
  price: PausePrice,
  { dollarsPerMillion }: { dollarsPerMillion?: number } = {},
): string {
  const thousands = (tokens: number): string => `${Number((tokens / 1000).toPrecision(tokens < 10_000 ? 2 : 3))}k`;
  const money = (tokens: number): string =>
    dollarsPerMillion ? `$${((tokens * dollarsPerMillion) / 1e6).toFixed(2)}` : thousands(tokens);
  const unit = dollarsPerMillion ? "" : " Prices are in plain input tokens.";
  const { goingOn, handingOff } = price;
  return [
    `After ${Math.round(price.idleSeconds / 60)} minutes, the cache of this context (${thousands(price.tokens)} tokens) has probably gone cold.`,
    `Going on costs about ${money(goingOn.first)} once, then ${money(goingOn.each)} for each request.`,
    `After a handoff that would be about ${money(handingOff.first)}, then ${money(handingOff.each)}.${unit}`,
  ].join(" ");
}
