export { type Capture, describeStatus, type RunState, type Verdict } from "./capture.ts";
export { type CaptureStore, createCaptureStore } from "./capture-store.ts";
export type { Command } from "./command/purpose.ts";
export type { Failure, Findings, Recogniser } from "./digest/recognisers/recogniser.ts";
export type { Fix } from "./fixes/fixes.ts";
export type { Balance, Bill, Ledger, LedgerEntry } from "./ledger/ledger.ts";
export type { Change } from "./rerun/change.ts";
export type { Citation } from "./retrieve/cite.ts";
export { type Diff, type DiffOptions, formatDiff } from "./retrieve/diff.ts";
export {
  type CheckResult,
  formatCapture,
  formatCaptures,
  formatRecap,
  type ListOptions,
  type Recap,
} from "./retrieve/history.ts";
export type { NumberedLine } from "./retrieve/lines.ts";
export { formatListing, type Listing } from "./retrieve/listing.ts";
export type { Hit, Matches, SearchOptions } from "./retrieve/search.ts";
export type { ShowOptions } from "./retrieve/show.ts";
export { formatTransformed, type Transformed } from "./retrieve/transform.ts";
export type { StartRequest } from "./run/background.ts";
export type { Executor, Exit, Job } from "./run/executor.ts";
export type { AnswerOptions, CommandOptions, IngestRequest, Progress, RunRequest, RunResult } from "./run/request.ts";
export type { Watched, WatchOptions } from "./run/watch.ts";
export type { CaptureStoreOptions } from "./setting.ts";
export type { Snapshot } from "./snapshot/snapshot.ts";
export type { Pruned } from "./store/quota.ts";
export type { Verified } from "./store/upkeep.ts";
