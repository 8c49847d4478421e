// What reading the history would take, for a person to agree to.
import { plural } from "@x/core/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { assign, type HistoryOptions } from "./consolidation.ts";
import { readHistory } from "./history.ts";
import { openLedger } from "./ledger.ts";
import { nameOfHost } from "./models.ts";

/** What one host's model would be sent. */
export interface HostOffer {
  host: string;
  conversations: number;
  calls: number;
  /** Estimated at four bytes each, with what the host adds to each call. */
  tokens: number;
}

/** The conversations that no model has read yet, and what reading them would cost. */
export interface HistoryOffer extends Omit<HostOffer, "host"> {
  hosts: HostOffer[];
  /** Records that would get words for when they apply. */
  records: number;
  /** Conversations of hosts whose model is not at hand. Only rules that were stated as rules are found in them. */
  withoutModel: Array<{ host: string; conversations: number }>;
  /** How many more `includeGone` would add. */
  gone: number;
  /** For a person. Empty if there is nothing to read. */
  text: string;
}

function describeOffer({ hosts, records, tokens, withoutModel }: Omit<HistoryOffer, "text">): string {
  const lines = hosts.map(({ host, conversations, calls, tokens }) => {
    const what = conversations > 0 ? plural(conversations, "conversation") : plural(records, "record");
    const cost = `about ${tokens.toLocaleString("en")} tokens in ${plural(calls, "call")}`;
    return `${what} can be read by the model of ${nameOfHost(host)}: ${cost}.`;
  });
  const dollars = Math.max(0.01, tokens / 1e6).toFixed(2);
  if (hosts.length > 0) {
    lines.push(`That goes on your own login: about $${dollars} at $1 a million tokens. Secrets are masked first.`);
  }
  for (const { host, conversations } of withoutModel) {
    const unread = `${plural(conversations, "conversation")} of ${nameOfHost(host)}`;
    lines.push(`No model is at hand for ${unread}, so only rules that were stated as rules are found there.`);
  }
  return lines.join("\n");
}

/** It calls no model, and changes no memory. */
export async function offerHistory(libraries: WiredLibraries, options: HistoryOptions = {}): Promise<HistoryOffer> {
  const { signal, onProgress, includeGone } = options;
  const memory = await libraries.memory();
  const history = await readHistory(libraries, { signal, onProgress, includeGone });
  const groups = await assign(libraries, history.conversations, options);
  const forRecords = await memory.estimateConsolidation({ conversations: [] });
  const hosts: HostOffer[] = [];
  for (const [model, conversations] of groups) {
    if (!model) continue;
    const { host, batchBytes, overheadTokens = 0 } = model;
    const estimate = await memory.estimateConsolidation({ conversations, batchBytes, signal });
    // The first model describes the records, and each sorts its own findings with one more call.
    const done = model === [...groups.keys()][0] ? { calls: 0, bytes: 0 } : forRecords;
    const calls = estimate.calls - done.calls + Number(estimate.conversations > 0);
    const tokens = Math.round((estimate.bytes - done.bytes) / 4 + calls * overheadTokens);
    if (calls > 0) hosts.push({ host, conversations: estimate.conversations, calls, tokens });
  }
  const others = groups.get(undefined) ?? [];
  const withoutModel: HistoryOffer["withoutModel"] = [];
  for (const host of new Set(others.map(({ session }) => session.host))) {
    const own = others.filter(({ session }) => session.host === host);
    const { conversations } = await memory.estimateConsolidation({ conversations: own, signal });
    if (conversations > 0) withoutModel.push({ host, conversations });
  }
  const sum = (name: keyof Omit<HostOffer, "host">): number => hosts.reduce((total, each) => total + each[name], 0);
  const totals = { conversations: sum("conversations"), calls: sum("calls"), tokens: sum("tokens") };
  const offer = { ...totals, hosts, records: forRecords.records, withoutModel, gone: history.gone };
  return { ...offer, text: describeOffer(offer) };
}

/** Notes that the person does not want the present history read, so that automatic learning leaves it alone too. */
export function declineHistory(libraries: WiredLibraries): void {
  openLedger(libraries).append({ type: "declined", repository: libraries.workspace.id });
}
