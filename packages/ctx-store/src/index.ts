export { type ErrorCode, type OpenOptions, WaymarkError } from "@x/core";
export type { Remark } from "./answer/remarks.ts";
export { renderAnswer } from "./answer/render.ts";
export { type Capture, describeStatus, type RunState, type Verdict } from "./capture.ts";
export { type CaptureStore, openCaptures } from "./capture-store.ts";
export type { Command } from "./command/purpose.ts";
export type { Failure, Findings, Recogniser } from "./digest/recognisers/recogniser.ts";
export { type Fix, renderFix } from "./fixes/fixes.ts";
export type { CaptureHint } from "./hints.ts";
export type { Balance, Bill, Ledger, LedgerEntry } from "./ledger/ledger.ts";
export type { CaptureStoreOptions } from "./open-store.ts";
export type { Change } from "./rerun/change.ts";
export type { Citation } from "./retrieve/cite.ts";
export { type Diff, type DiffOptions, renderDiff } from "./retrieve/diff.ts";
export {
  type CheckResult,
  type ListOptions,
  type Recap,
  renderCapture,
  renderCaptures,
  renderRecap,
} from "./retrieve/history.ts";
export type { NumberedLine } from "./retrieve/lines.ts";
export { type Listing, renderListing } from "./retrieve/listing.ts";
export type { Hit, Matches, SearchOptions } from "./retrieve/search.ts";
export {
  type AllMatches,
  type CaptureMatches,
  renderAllMatches,
  type SearchAllOptions,
} from "./retrieve/search-all.ts";
export type { ShowOptions } from "./retrieve/show.ts";
export { renderTransformed, type Transformed } from "./retrieve/transform.ts";
export type { StartRequest } from "./run/background.ts";
export type { Executor, Exit, Job } from "./run/executor.ts";
export type { AnswerOptions, CommandOptions, IngestRequest, Progress, RunRequest, RunResult } from "./run/request.ts";
export type { Watched, WatchOptions } from "./run/watch.ts";
export type { Snapshot } from "./snapshot/snapshot.ts";
export type { Pruned } from "./store/quota.ts";
export type { Verified } from "./store/upkeep.ts";
