export type { Executor, Recogniser } from "@x/ctx-store";
export type { ChildRequest, NotebookStorage, RunChild } from "@x/handoff";
export { defaultTask } from "@x/handoff";
// Adapters read their host's transcripts through these, and so need no library of their own.
export {
  openTranscript,
  piUntypedMark,
  readRolloutCommand,
  readRolloutUsage,
} from "@x/sessions";
export type { Conversation, Status } from "./conversation.ts";
export type { DocumentKind, Documents } from "./documents.ts";
export { createHarness, type Harness, type Joins } from "./harness.ts";
export type { Inbox, Question, Verdict } from "./inbox.ts";
export type { Consolidated, ConsolidateOptions } from "./joins/consolidation.ts";
export type { Cited } from "./joins/evidence.ts";
export type { Libraries } from "./libraries.ts";
export type { Action, HostCall, PastResult, ShellResult, TurnEnd } from "./lifecycle/actions.ts";
export type { ConversationOptions, ConversationState } from "./lifecycle/session.ts";
export type { Start } from "./lifecycle/start.ts";
export type { UserMessage } from "./lifecycle/user-message.ts";
export type { HarnessOptions, Part } from "./options.ts";
export { type CallOptions, definitionsOf, type ObjectSchema, type Tool, type ToolResult } from "./tools/tool.ts";
export type { Finding } from "./upkeep/check-up.ts";
export type { Stats } from "./upkeep/stats.ts";
export { renderStatsPage } from "./upkeep/stats-page.ts";
export { renderStats } from "./upkeep/stats-text.ts";
export type { Views } from "./views.ts";
