import { type Bounded, bound } from "@x/core/internal";
import type { Bill } from "@x/ctx-store";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import type { ReadAheadJob } from "../bill/read-ahead.ts";
import type { GatherOptions, Spending, Timeline } from "../bill/types.ts";
import { type LearningSpend, learningSpend } from "../learning/ledger.ts";
import { untrustedLine } from "../memory/waiting.ts";
import { type Usage, usageIn } from "./usage.ts";

/** The account of one repository. Lists are lines of plain text. */
export interface Stats {
  root: string;
  /** Measured in bytes. */
  bill: Bill;
  /** The bill's net, estimated at four bytes a token. Negative if Waymark cost more than it saved. */
  savedTokens: number;
  /** What the requests in the hosts' transcripts cost, in dollars. */
  spending: Spending;
  /** The same in plain input tokens, if any were recorded. */
  usage?: Usage;
  /** What the figures rest on. */
  caveats: string[];
  /** What learning from past conversations has cost in this repository. */
  learning: LearningSpend;
  /** One line about shared files that wait for a person, or "". */
  untrusted: string;
  /** Not reviewed: show these to a person, never to a model. */
  inbox: Bounded<string>;
  /** Records in force that are stale or contested, or whose code has changed. */
  stale: Bounded<string>;
  decisions: Bounded<string>;
}

const LISTED = 20;
const NONE: Bounded<string> = { items: [], omitted: 0 };
const CAVEATS = [
  "Bytes are measured; tokens are estimated at four bytes each.",
  "The baseline is what the host would have shown after its own truncation. Where it does not tell us, that is taken to be its usual limit, or 30 KB for an unknown host.",
  "In the net, text counts once, when it enters or leaves a context, and nav earns no credit. `waymark replay` prices it over every request.",
];

export const tokensIn = (bytes: number): number => Math.round(bytes / 4) || 0;

async function aboutMemory(libraries: WiredLibraries): Promise<Pick<Stats, "inbox" | "stale">> {
  if (!libraries.has("memory")) return { inbox: NONE, stale: NONE };
  const [memory, { isLive, renderRecordLine }] = [await libraries.memory(), await import("@x/memory-governance")];
  const inbox = await memory.inbox({ limit: LISTED });
  const stale: string[] = [];
  for (const record of memory.list().items.filter(isLive)) {
    const checked = record.anchors.length > 0 ? await memory.show(record.id) : undefined;
    if (record.status !== "active" || checked?.warning) stale.push(renderRecordLine(checked ?? record));
  }
  return { inbox: { items: inbox.items.map(renderRecordLine), omitted: inbox.omitted }, stale: bound(stale, LISTED) };
}

async function aboutDecisions(libraries: WiredLibraries): Promise<Bounded<string>> {
  if (!libraries.has("decisions")) return NONE;
  const { items, omitted } = await (await libraries.decisions()).search({ current: true, limit: LISTED });
  return { items: items.map((await import("@x/decisions")).renderDecisionLine), omitted };
}

export async function spendingOf(libraries: WiredLibraries, options?: GatherOptions): Promise<Spending> {
  const { gatherSpending } = await import("../bill/spending.ts");
  return gatherSpending(libraries, options);
}

/** What the thread of `threadProgram` calls. */
export async function helpWithSpending(job: ReadAheadJob): Promise<void> {
  (await import("../bill/read-ahead.ts")).readAhead(job);
}

export async function timelineOf(libraries: WiredLibraries, id: string): Promise<Timeline> {
  const { readTimeline } = await import("../bill/timeline.ts");
  return readTimeline(libraries, id);
}

/** What was spent and saved, without what waits for attention. */
export type Account = Omit<Stats, "untrusted" | "inbox" | "stale" | "decisions">;

export async function gatherAccount(libraries: WiredLibraries, options: GatherOptions = {}): Promise<Account> {
  const { since } = options;
  const spending = await spendingOf(libraries, options);
  const bill = (await libraries.captures()).ledger.bill({ since });
  return {
    root: libraries.workspace.root,
    bill,
    savedTokens: tokensIn(bill.netBytes),
    caveats: CAVEATS,
    spending,
    usage: await usageIn(spending),
    learning: learningSpend(libraries, since),
  };
}

export async function gatherStats(libraries: WiredLibraries, options: GatherOptions = {}): Promise<Stats> {
  return {
    ...(await gatherAccount(libraries, options)),
    untrusted: await untrustedLine(libraries),
    ...(await aboutMemory(libraries)),
    decisions: await aboutDecisions(libraries),
  };
}
