// Adds requests up, in each of the ways that the bill shows them.
import type { TranscriptInfo } from "@x/sessions";
import { emptyFill } from "./parts.ts";
import { tokensSent } from "./prices.ts";
import type { PricedRequest } from "./requests.ts";
import type { Costly, CostlyPause, Spending, Spent } from "./types.ts";

/** The sums so far, as plain JSON. */
export interface Tally extends Pick<Spending, "total" | "parts" | "cacheMisses" | "ownRequests"> {
  days: Record<string, Spent>;
  models: Record<string, Spent>;
  files: Record<string, Sums>;
  tools: Record<string, Sums>;
  pauses: CostlyPause[];
}

/** What a file or a tool came to. */
export type Sums = Omit<Costly, "name">;

/** A table whose keys come from transcripts, and so may be any word, such as `constructor`. */
export const emptyTable = <Value>(): Record<string, Value> => Object.create(null);

export function nothingSpent(): Spent {
  return {
    requests: 0,
    tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 },
    dollars: 0,
    unpriced: 0,
    cost: 0,
  };
}

const noSums = (): Sums => ({ times: 0, tokens: 0, dollars: 0 });

export function emptyTally(): Tally {
  return {
    total: nothingSpent(),
    parts: { ...emptyFill(), output: 0, aside: 0 },
    cacheMisses: { requests: 0, cost: 0, dollars: 0 },
    ownRequests: { requests: 0, cost: 0, dollars: 0 },
    days: emptyTable(),
    models: emptyTable(),
    files: emptyTable(),
    tools: emptyTable(),
    pauses: [],
  };
}

/** The entry for `key`, which is made if there is none. */
export function entryIn<Value>(table: Record<string, Value>, key: string, make: () => Value): Value {
  table[key] ??= make();
  return table[key];
}

/** Adds each number in `more` to the one in its place in `sums`. */
export function addUp<Numbers extends object>(sums: Numbers, more: Numbers): void {
  for (const key in more) {
    const value = more[key];
    if (typeof value === "number") (sums[key] as number) += value;
    else addUp(sums[key] as object, value as object);
  }
}

export function addTally(tally: Tally, { pauses, days, models, files, tools, ...sums }: Tally): void {
  addUp<typeof sums>(tally, sums);
  tally.pauses.push(...pauses);
  for (const [day, spent] of Object.entries(days)) addUp(entryIn(tally.days, day, nothingSpent), spent);
  for (const [model, spent] of Object.entries(models)) addUp(entryIn(tally.models, model, nothingSpent), spent);
  for (const [file, more] of Object.entries(files)) addUp(entryIn(tally.files, file, noSums), more);
  for (const [tool, more] of Object.entries(tools)) addUp(entryIn(tally.tools, tool, noSums), more);
}

function addSpent(spent: Spent, { row, price }: PricedRequest): void {
  spent.requests += 1;
  spent.tokens.input += row.input;
  spent.tokens.cacheRead += row.cacheRead;
  spent.tokens.cacheWrite += row.cacheWrite;
  spent.tokens.output += row.output;
  spent.dollars += price.dollars ?? 0;
  spent.unpriced += price.dollars === undefined ? 1 : 0;
  spent.cost += price.cost;
}

export function addCostly(table: Record<string, Sums>, name: string, tokens: number, dollars: number): void {
  const costly = entryIn(table, name, noSums);
  costly.times += 1;
  costly.tokens += tokens;
  costly.dollars += dollars;
}

function localDay(time: number): string {
  const date = new Date(time);
  const twoDigits = (value: number): string => String(value).padStart(2, "0");
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

function addExtra(sum: Tally["cacheMisses"], cost: number, unit: number): void {
  sum.requests += 1;
  sum.cost += cost;
  sum.dollars += cost * unit;
}

export function addRequest(tally: Tally, request: PricedRequest, { id }: Pick<TranscriptInfo, "id">): void {
  const { row, price, miss, unit } = request;
  // Text that entered before the period began may still be carried within it.
  for (const [part, tokens, tool, file] of request.entryDollars > 0 ? (row.entries ?? []) : []) {
    const dollars = tokens * request.entryDollars;
    tally.parts[part] += dollars;
    if (tool) addCostly(tally.tools, tool, tokens, dollars);
    if (file) addCostly(tally.files, file, tokens, dollars);
  }
  if (!request.isCounted) return;

  addSpent(tally.total, request);
  addSpent(entryIn(tally.days, localDay(row.at), nothingSpent), request);
  addSpent(entryIn(tally.models, row.model ?? "unknown", nothingSpent), request);
  tally.parts.output += unit * (price.cost - price.inputCost);
  tally.parts.standing += request.fill.standing * request.standingDollars;
  if (row.aside) tally.parts.aside += unit * price.inputCost;
  if (row.only === "waymark") addExtra(tally.ownRequests, price.cost, unit);
  if (miss) addExtra(tally.cacheMisses, miss.cost, unit);
  if (miss?.afterPause) {
    const at = new Date(row.at).toISOString();
    const { idleSeconds, cost } = miss;
    tally.pauses.push({ conversation: id, at, idleSeconds, tokens: tokensSent(row), dollars: cost * unit });
  }
}
