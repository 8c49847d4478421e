// One conversation's context over time.
import { WaymarkError } from "@x/core";
import type { TranscriptInfo } from "@x/sessions";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { readLedger } from "./ledger.ts";
import type { Fill } from "./parts.ts";
import { openPriceTable } from "./prices.ts";
import { type PricedRequest, priceRequests } from "./requests.ts";
import { transcriptsOf } from "./spending.ts";
import type { Timeline, TimelineMark } from "./types.ts";

function findTranscript(libraries: WiredLibraries, id: string): TranscriptInfo {
  const all = transcriptsOf(libraries, true, []);
  const exact = all.findLast((info) => info.id === id);
  const [found, another] = exact ? [exact] : all.filter((info) => id && info.id.startsWith(id));
  if (found && !another) return found;
  const hint = "`waymark stats --by conversation` lists them.";
  if (another) throw new WaymarkError("usage", `More than one conversation's id starts with "${id}".`, { hint });
  throw new WaymarkError("not-found", `There is no conversation "${id}".`, { hint });
}

function marksOf({ row, miss }: PricedRequest, isFirst: boolean): TimelineMark[] {
  const marks: TimelineMark[] = row.marks?.filter((mark) => mark !== "present") ?? [];
  if (row.starts && !isFirst && marks.length === 0) marks.push("compaction");
  if (miss?.afterPause) marks.push("cold");
  else if (miss && marks.length === 0) marks.push("miss");
  return marks;
}

function rounded(fill: Fill): Fill {
  return Object.fromEntries(Object.entries(fill).map(([part, tokens]) => [part, Math.round(tokens)])) as Fill;
}

/** Throws `not-found` if no conversation or subagent has this id, which may be abbreviated. */
export async function readTimeline(libraries: WiredLibraries, id: string): Promise<Timeline> {
  const info = findTranscript(libraries, id);
  const ledger = readLedger(info);
  const priceOf = openPriceTable((await libraries.config()).prices);
  const inContext = priceRequests(ledger, priceOf, () => true).filter(({ row }) => !row.aside);
  const requests = inContext.map((request, index) => {
    const { at, model, input, cacheRead, cacheWrite, output } = request.row;
    return {
      at: new Date(at).toISOString(),
      model,
      tokens: { input, cacheRead, cacheWrite, output },
      dollars: request.price.dollars,
      context: rounded(request.fill),
      marks: marksOf(request, index === 0),
    };
  });
  return { id: info.id, host: info.host, title: ledger.title, requests };
}
