// What the bill needs of one transcript: its requests, and what entered the context before each. It holds no prices.
import { resolve } from "node:path";
import { clipWords, maskSecrets, oneLine } from "@x/core/internal";
import type { TranscriptInfo } from "@x/sessions";
import {
  type Arrival,
  type RecordedRequest,
  type RecordedUsage,
  readRequests,
  type WaymarkMark,
  withoutPreamble,
} from "@x/sessions/recorded";
import { filesShownBy, isPoll, type Part, partOf } from "./parts.ts";
import { tokensSent } from "./prices.ts";

/** Tokens that entered the context, with the tool that gave them and the file that they show. */
export type Entry = [part: Part, tokens: number, tool?: string, file?: string];

/** One request. */
export interface LedgerRow extends RecordedUsage {
  /** In milliseconds. */
  at: number;
  /** It starts a context, so nothing is carried over from the request before. */
  starts?: true;
  aside?: true;
  /** All that its reply did was to call Waymark, or to ask if a command had ended. */
  only?: "waymark" | "poll";
  marks?: WaymarkMark[];
  entries?: Entry[];
}

/** The requests of one transcript. */
export interface Ledger {
  title: string;
  hadWaymark: boolean;
  rows: LedgerRow[];
  /** How many lines are not JSON. */
  skipped: number;
}

const CHARACTERS_PER_TOKEN = 4;

/** The start of the first prompt. */
export const titleFrom = (prompt: string): string =>
  clipWords(oneLine(maskSecrets(withoutPreamble(prompt).slice(0, 2000))), 80);

/** Shares `tokens` among what arrived, by size. */
function entriesOf(arrivals: readonly Arrival[], cwd: string, tokens: number): Entry[] {
  const total = arrivals.reduce((sum, { size }) => sum + size, 0);
  if (total === 0) return tokens > 0 ? [["user", tokens]] : [];
  return arrivals.flatMap(({ role, size, call }): Entry[] => {
    const share = Math.round((tokens * size) / total);
    if (share === 0) return [];
    if (role !== "tool") return [[role === "user" ? "user" : "model", share]];
    const tool = call?.name ?? "unknown";
    const files = filesShownBy(call);
    if (files.length === 0) return [[partOf(call, files), share, tool]];
    return files.map((file) => ["files", Math.round(share / files.length), tool, resolve(cwd, file)]);
  });
}

function onlyDid({ calls }: RecordedRequest): LedgerRow["only"] {
  if (calls.length === 0) return undefined;
  if (calls.every(({ name }) => name?.includes("waymark"))) return "waymark";
  return calls.every(isPoll) ? "poll" : undefined;
}

export function readLedger(info: TranscriptInfo): Ledger {
  const { requests, firstPrompt, skipped } = readRequests(info);
  let sentBefore: number | undefined;
  const rows = requests.map((request) => {
    const { at, usage, arrivals } = request;
    const row: LedgerRow = { at, ...usage, only: onlyDid(request) };
    const marks = [...new Set(request.marks)].filter((mark) => mark !== "present");
    if (marks.length > 0) row.marks = marks;
    if (request.aside) return Object.assign(row, { aside: true });

    // The provider's count says how much is new, unless the context has just started or been edited.
    const sent = tokensSent(usage);
    const grown = sentBefore === undefined || request.compacted ? undefined : sent - sentBefore;
    const estimate = arrivals.reduce((sum, { size }) => sum + size, 0) / CHARACTERS_PER_TOKEN;
    const isCounted = grown !== undefined && grown >= 0 && marks.length === 0;
    row.entries = entriesOf(arrivals, info.cwd, isCounted ? grown : Math.min(estimate, sent));
    if (grown === undefined) row.starts = true;
    sentBefore = sent;
    return row;
  });
  return { title: titleFrom(firstPrompt), hadWaymark: requests.some(({ marks }) => marks.length > 0), rows, skipped };
}
