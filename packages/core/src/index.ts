export { type Env, isTurnedOff, knownAgent } from "./agent.ts";
export { type Anchor, type AnchorCheck, type Freshness, isAnchoredIn, type ResolveAnchor } from "./anchor.ts";
export { type Checked, checkAnchors, isAnchor } from "./anchor-check.ts";
export {
  type Backup,
  type BackupOptions,
  collectBackup,
  encodeBackup,
  type RestoredFile,
  readBackup,
  restoreBackup,
  writeBackup,
} from "./backup/backup.ts";
export type { Config } from "./config/config.ts";
export { type LoadedConfig, loadConfig } from "./config/load.ts";
export { describeError, type ErrorCode, errorCode, renderError, WaymarkError } from "./errors.ts";
export { findAsset } from "./files/assets.ts";
export { confine, isInside, pathFromRoot } from "./files/confine.ts";
export { writeDurably } from "./files/durable.ts";
export { type Output, type OutputOptions, writeOutputs } from "./files/outputs.ts";
export { findProgram, pathFolders } from "./files/programs.ts";
export { readBytesIfPresent, readIfPresent } from "./files/read.ts";
export { fileState, type StateStorage, stateFile, sweepStateFiles } from "./files/state.ts";
export { readStdinBytes } from "./files/stdin.ts";
export { makePrivateDir, writeAtomically } from "./files/write.ts";
export { hashOf } from "./hash.ts";
export type { Advice, Hint, HintOptions, WordHint } from "./hint.ts";
export type { AssistantTurn, HistoryMessage, ToolTurn, UserTurn } from "./history.ts";
export { newId, resolveId } from "./ids.ts";
export { isReplicated } from "./log/erasures.ts";
export {
  describeProblems,
  type EventDraft,
  type EventLog,
  type EventLogOptions,
  type LogContent,
  type LogEvent,
  type LogProblem,
  openEventLog,
} from "./log/event-log.ts";
export { stateLogStorage } from "./log/state-storage.ts";
export { fileLogStorage, type LogStorage, memoryLogStorage } from "./log/storage.ts";
export { synchronous } from "./log/synchronous.ts";
export { mergeRanked } from "./search/merge.ts";
export { createTermSplitter, searchTerms, splitWords, toTerm } from "./search/terms.ts";
export {
  findSecrets,
  maskSecrets,
  refuseSecrets,
  type Secret,
  type SecretFiles,
  type SecretLevel,
} from "./secrets/mask.ts";
export type { SharedDocument } from "./share/document.ts";
export {
  latestRevisions,
  openSharedFolder,
  type Published,
  type SharedFile,
  type SharedFiles,
  type SharedFolder,
} from "./share/folder.ts";
export { setAsideDamagedLines } from "./stores/damaged.ts";
export { type Erased, type EraseOptions, erasedBackup, eraseEverywhere } from "./stores/erase.ts";
export { type Passages, PURGED, passagesFrom, passagesOf } from "./stores/passages.ts";
export { parseTarget, preferSource, type Target } from "./target.ts";
export {
  type Bounded,
  bound,
  byteLength,
  clip,
  estimateTokens,
  fitLines,
  fitText,
  formatBytes,
  plural,
} from "./text/bounded.ts";
export { decodeText, encodingOf, looksBinary } from "./text/decode.ts";
export {
  escapeAttribute,
  escapeOwnTags,
  escapeRegExp,
  escapeText,
  oneLine,
  shellQuote,
  stripControls,
} from "./text/escape.ts";
export { htmlPage } from "./text/page.ts";
export { compilePattern, withPatternDeadline } from "./text/pattern.ts";
export { type Clock, DAY_MS, formatAge, parseMoment } from "./time.ts";
export { asArguments, type ToolCall, type ToolEffect, type ToolKind, type ToolRequest } from "./tool-call.ts";
export { openTrust, type RepositoryContent, type Trust } from "./trust/trust.ts";
export { type Branches, type BranchReference, openBranches } from "./workspace/branches.ts";
export { currentBranch, defaultBranch, type GitLayout, readGit } from "./workspace/git.ts";
export { resolveHome } from "./workspace/home.ts";
export {
  copiedFrom,
  type OpenOptions,
  openWorkspace,
  rootsOf,
  type Workspace,
  type WorkspaceOptions,
  workspaceOf,
  worktreesOf,
} from "./workspace/workspace.ts";
