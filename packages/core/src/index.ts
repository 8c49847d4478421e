export { type Env, knownAgent } from "./agent.ts";
export type { Anchor, AnchorCheck, Freshness, ResolveAnchor } from "./anchor.ts";
export type { Checked } from "./anchor-check.ts";
export type { BackupOptions } from "./backup/backup.ts";
export type { Config } from "./config/config.ts";
export { type LoadedConfig, loadConfig } from "./config/load.ts";
export { describeError, type ErrorCode, renderError, WaymarkError } from "./errors.ts";
export { confine } from "./files/confine.ts";
export type { Output, OutputOptions } from "./files/outputs.ts";
export { fileState, type StateStorage } from "./files/state.ts";
export type { Advice, Hint, HintOptions, WordHint } from "./hint.ts";
export type { AssistantTurn, HistoryMessage, ToolTurn, UserTurn } from "./history.ts";
export {
  type EventDraft,
  type EventLog,
  type EventLogOptions,
  type LogContent,
  type LogEvent,
  type LogProblem,
  openEventLog,
} from "./log/event-log.ts";
export { fileLogStorage, type LogStorage, memoryLogStorage } from "./log/storage.ts";
export { createTermSplitter, searchTerms, splitWords } from "./search/terms.ts";
export {
  findSecrets,
  maskSecrets,
  refuseSecrets,
  type Secret,
  type SecretFiles,
  type SecretLevel,
} from "./secrets/mask.ts";
export type { TextOrigin } from "./secrets/masker.ts";
export type { SharedDocument } from "./share/document.ts";
export type { Published, SharedFile, SharedFiles } from "./share/folder.ts";
export type { Erased, EraseOptions } from "./stores/erase.ts";
export type { Passages } from "./stores/passages.ts";
export { parseTarget, type Target } from "./target.ts";
export { type Bounded, clip, fitLines, fitText } from "./text/bounded.ts";
export { decodeText } from "./text/decode.ts";
export { escapeAttribute, escapeText, stripControls } from "./text/escape.ts";
export { withPatternDeadline } from "./text/pattern.ts";
export type { Clock } from "./time.ts";
export type { ToolCall, ToolEffect, ToolKind, ToolRequest } from "./tool-call.ts";
export { openTrust, type RepositoryContent, type Trust } from "./trust/trust.ts";
export { currentBranch, defaultBranch, type GitLayout, readGit } from "./workspace/git.ts";
export { resolveHome } from "./workspace/home.ts";
export {
  type OpenOptions,
  openWorkspace,
  type Workspace,
  type WorkspaceOptions,
  workspaceOf,
} from "./workspace/workspace.ts";
