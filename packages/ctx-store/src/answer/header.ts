import { byteLength, clip, formatBytes, oneLine, plural } from "@x/core/internal";
import { type Capture, describeStatus } from "../capture.ts";
import type { Output } from "./answer.ts";

export function durationOf({ startedAt, endedAt }: Capture): string {
  const seconds = endedAt ? (Date.parse(endedAt) - Date.parse(startedAt)) / 1000 : undefined;
  if (seconds === undefined) return "";
  return seconds < 100 ? `${seconds.toFixed(1)}s` : `${Math.round(seconds / 60)}m`;
}

/** The first line of a digest: the verdict, then what ran, how much it printed, and the capture's id. */
export function headerOf({ stored: { capture }, kept }: Output, budget: number): string {
  const size = `${plural(capture.lines, "line")}, ${formatBytes(capture.bytes)}`;
  const status = clip(oneLine(describeStatus(capture)), budget / 3);
  const facts = [durationOf(capture), size, kept === "yes" ? `capture ${capture.id}` : "not kept"].filter(Boolean);
  const room = Math.min(48, budget / 2 - byteLength([status, ...facts].join(" · ")));
  return [status, ...(room > 12 ? [clip(oneLine(capture.command), room)] : []), ...facts].join(" · ");
}
