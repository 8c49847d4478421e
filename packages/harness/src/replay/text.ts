import { findHost, HOSTS } from "@x/core/hosts";
import { oneLine, plural } from "@x/core/internal";
import { type Fill, PARTS } from "../features/bill/parts.ts";
import type { Replay } from "./replay.ts";
import type { ReplaySummary } from "./summary.ts";

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
export const change = (share: number): string => `${share > 1 ? "+" : ""}${percent(share - 1)}`;
export const hostName = (host: string): string => findHost(host)?.name ?? oneLine(host);

export function headline({ all, hadWaymark }: Replay): string {
  if (all.conversations === 0)
    return `${plural(hadWaymark, "conversation")} already had Waymark, so there is nothing to compare.`;
  const verb = all.cost > 1 ? "more" : "less";
  const { dollars } = all;
  const money =
    dollars.without >= 0.01
      ? ` ($${dollars.with.toFixed(2)} for $${dollars.without.toFixed(2)}, where prices are known)`
      : "";
  return `With Waymark, ${plural(all.conversations, "conversation")} would have cost ${percent(Math.abs(all.cost - 1))} ${verb}${money}. ${all.dearer} of them would have cost more.`;
}

/** The parts of the context with their shares, largest first. */
export function fillRows({ fill }: Replay): Array<[label: string, share: number]> {
  const total = Object.values(fill).reduce((sum, tokens) => sum + tokens, 0) || 1;
  const rows = Object.entries(PARTS).map(([part, label]): [string, number] => [
    label,
    fill[part as keyof Fill] / total,
  ]);
  return rows.sort((a, b) => b[1] - a[1]);
}

export function coldLine({ cold }: Replay): string {
  if (cold.requests === 0) return "No request found the cache gone after a pause.";
  return `${plural(cold.requests, "request")} found the cache gone after a pause. Filling it again was ${percent(cold.share)} of the bill.`;
}

/** A header, and a row for each host. */
export function changeRows({ hosts, all }: Replay): string[][] {
  const row = (name: string, of: ReplaySummary): string[] => [
    name,
    String(of.conversations),
    ...[of.cost, of.input, of.median, of.worstTenth].map(change),
    ...[of.followUps, of.stops].map(percent),
  ];
  return [
    ["Host", "Conversations", "Cost", "Tokens", "Median", "90th percentile", "Extra requests", "Stopped"],
    ...hosts.map((host) => row(hostName(host.host), host)),
    ...(hosts.length > 1 ? [row("All", all)] : []),
  ];
}

export function caveats({ cache, usesRecordedUsage, hosts, hadWaymark, omitted }: Replay): string[] {
  const fixed = hosts.filter(({ editsHistory }) => !editsHistory).map(({ host }) => hostName(host));
  const assumed = `the cache lasts ${Math.round(cache.ttlSeconds / 60)} minutes, and costs ${cache.read} of plain input to read and ${cache.write} to write.`;
  const has = (id: string): boolean => hosts.some(({ host }) => host.startsWith(id));
  return [
    usesRecordedUsage
      ? `Recorded usage gives prices and cache hits. Without it, ${assumed}`
      : `For every request, ${assumed}`,
    "The agent's path is held fixed. It pays a request for what it quoted and would have lacked, so the harm shown is a floor.",
    "Navigation, memory and handoffs earn no credit.",
    fixed.length > 0 && `In ${fixed.join(" and ")}, a command's output can be shrunk as it arrives, but not later.`,
    ...HOSTS.filter(({ id }) => has(id)).map(({ replayNote }) => replayNote),
    hadWaymark > 0 && `Left out, since they already had Waymark: ${plural(hadWaymark, "conversation")}.`,
    omitted > 0 && `Older transcripts that were not read: ${omitted}.`,
  ].filter((line) => typeof line === "string");
}

/** A replay as plain text. */
export function renderReplay(replay: Replay): string {
  if (replay.items.length === 0) return "No past conversation was found. Name a transcript, or a folder of them.";
  const rows = changeRows(replay);
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const table = rows.map((row) =>
    row.map((cell, at) => (at === 0 ? cell.padEnd(widthOf(at)) : cell.padStart(widthOf(at)))),
  );
  return [
    headline(replay),
    [
      "What fills your context",
      ...fillRows(replay).map(([label, share]) => `  ${percent(share).padStart(6)}  ${label}`),
    ].join("\n"),
    `Cold caches\n  ${coldLine(replay)}`,
    ["What Waymark would have changed", ...table.map((cells) => `  ${cells.join("  ")}`)].join("\n"),
    caveats(replay).join("\n"),
  ].join("\n\n");
}
