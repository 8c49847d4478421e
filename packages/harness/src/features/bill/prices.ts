// The one price table. `scripts/update-prices.mjs` writes the catalogue, and the `prices` setting overrides it.
import type { Config } from "@x/core";
import type { RecordedUsage } from "@x/sessions/recorded";
import catalogue from "./catalogue.generated.json" with { type: "json" };

/** Dollars for a million tokens. */
export interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** A model's rates, and those of requests that send more than `above` tokens. */
type Listed = Partial<Rates> & Pick<Rates, "input" | "output"> & { tiers?: Array<Rates & { above: number }> };

/** What one request cost. */
export interface Priced {
  /** Absent if nothing says what its model costs. */
  dollars?: number;
  /** In plain input tokens: all of it, and the part that is for what was sent. */
  cost: number;
  inputCost: number;
  /** What one token costs, as a multiple of plain input, when it is in the cache and when it is not. */
  read: number;
  write: number;
}

/** Prices a request. */
export type PriceTable = (usage: RecordedUsage) => Priced;

export const CATALOGUE_SOURCE: string = catalogue.source;
/** The proportions that most providers keep, for a model that is not listed. */
export const USUAL_RATES: Rates = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
/** A write that is kept for an hour costs this many times what plain input does. */
export const LONG_WRITE_PRICE = 2;

/** Everything that a request sent. */
export const tokensSent = ({ input, cacheRead, cacheWrite }: RecordedUsage): number => input + cacheRead + cacheWrite;

/** The names that a model may be listed under: without a gateway's prefix and suffix, and then without its date. */
function namesOf(model: string): string[] {
  const name = model
    .toLowerCase()
    .replace(/^.*(\/|\banthropic\.)/, "")
    .replace(/\[\w+\]$/, "")
    .replace(/-v\d+:\d+$|(?<=^claude-.*)-v\d+$/, "")
    .replace(/[.@]/g, "-");
  return [name, name.replace(/-(\d{8}|\d{4}-\d\d-\d\d|latest)$/, "")];
}

function ratesFor(listed: Listed, sent: number, isOwn: boolean): Rates {
  const { input, output, cacheRead, cacheWrite } = listed.tiers?.findLast(({ above }) => sent > above) ?? listed;
  // The catalogue has 0 where a write costs nothing beyond the input.
  const write = cacheWrite === 0 && !isOwn ? input : cacheWrite;
  return {
    input,
    output,
    cacheRead: cacheRead ?? input * USUAL_RATES.cacheRead,
    cacheWrite: write ?? input * USUAL_RATES.cacheWrite,
  };
}

/** The user's own price comes first, then what the host recorded, then the catalogue. */
export function openPriceTable(overrides: Config["prices"] = {}): PriceTable {
  const own = new Map(Object.entries(overrides).map(([model, rates]) => [namesOf(model)[0], rates]));
  // Two gateways may have one model at two prices, so the name as it is written comes first.
  const asWritten = new Map(Object.entries(overrides));
  const bundled = new Map<string, Listed>(Object.entries(catalogue.models));
  const found = new Map<string, { listed?: Listed; isOwn: boolean }>();

  function lookUp(model: string): { listed?: Listed; isOwn: boolean } {
    const names = namesOf(model);
    const override = asWritten.get(model) ?? names.map((name) => own.get(name)).find(Boolean);
    const entry = { listed: override ?? names.map((name) => bundled.get(name)).find(Boolean), isOwn: !!override };
    found.set(model, entry);
    return entry;
  }

  return (usage) => {
    const { model = "", input, cacheRead, cacheWrite, output } = usage;
    const { listed, isOwn } = found.get(model) ?? lookUp(model);
    const rates = listed && ratesFor(listed, tokensSent(usage), isOwn);
    // A model that is free has no proportions of its own.
    const scale = rates?.input ? rates : USUAL_RATES;
    const longWrite = Math.min(usage.longWrite ?? 0, cacheWrite);
    const writing = ({ input, cacheWrite: short }: Rates): number =>
      (cacheWrite - longWrite) * short + longWrite * input * LONG_WRITE_PRICE;
    const sending = (at: Rates): number => input * at.input + cacheRead * at.cacheRead + writing(at);
    const calculated = rates && (sending(rates) + output * rates.output) / 1e6;
    const uncached = input + cacheWrite;
    return {
      dollars: isOwn ? calculated : (usage.dollars ?? calculated),
      cost: (sending(scale) + output * scale.output) / scale.input,
      inputCost: sending(scale) / scale.input,
      read: scale.cacheRead / scale.input,
      write: uncached > 0 ? (input + writing(scale) / scale.input) / uncached : scale.cacheWrite / scale.input,
    };
  };
}
