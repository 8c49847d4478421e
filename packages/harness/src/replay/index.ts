export type { Fill } from "../features/bill/parts.ts";
export type { Bill } from "./meter.ts";
export { renderReplayPage } from "./page.ts";
export { CACHES, type Replay, type Replayed, type ReplayOptions, replay } from "./replay.ts";
export { type RecordedContext, readContexts } from "./sources.ts";
export type { ReplaySummary } from "./summary.ts";
export { renderReplay } from "./text.ts";
