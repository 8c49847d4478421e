export type { ToolCall, ToolEffect, ToolKind, ToolRequest } from "@x/core";
export { type Config, type ErrorCode, type LogStorage, memoryLogStorage, WaymarkError } from "@x/core";
export type { ToolDeclaration } from "@x/core/hosts";
export type { RemoteStore, Synced, SyncTarget } from "@x/core/sync";
export type { Executor, Exit, Job, Recogniser } from "@x/ctx-store";
export type {
  CachePrices,
  ChildRequest,
  HistoryMessage,
  NotebookStorage,
  RunChild,
  TokenUsage,
} from "@x/handoff";
export { defaultTask } from "@x/handoff";
export type { HandoffTiming, HostCapabilities } from "./conversation/capabilities.ts";
export type { Conversation } from "./conversation/conversation.ts";
export type { ConversationOptions } from "./conversation/options.ts";
export type { OwnResult, OwnTool } from "./conversation/own-tools.ts";
export type { ConversationState } from "./conversation/state.ts";
export type { EventDetail, OnEvent, WaymarkEvent } from "./events.ts";
export type { Fill } from "./features/bill/parts.ts";
export { type Breakdown, renderSpending, renderTimeline } from "./features/bill/text.ts";
export type {
  ConversationSpent,
  Costly,
  CostlyPause,
  Saving,
  Spending,
  SpendingOptions,
  Spent,
  Timeline,
  TimelineMark,
  Tokens,
} from "./features/bill/types.ts";
export type { DocumentKind, Documents } from "./features/documents.ts";
export { eraseTenant, removeErasedTenants, type TenantPlaces } from "./features/erase-tenant.ts";
export type { NamedCall } from "./features/gateway.ts";
export type { Protected } from "./features/history/calls.ts";
export type { Pause } from "./features/history/pause.ts";
export type { PrepareOptions } from "./features/history/prepare.ts";
export type { ApplyImportsOptions, ImportRequest, ImportsPlan, ImportsResult } from "./features/imports.ts";
export type { LearningRun, LearnOptions } from "./features/learning/automatic.ts";
export type { Consolidated, ConsolidateOptions, HistoryOptions } from "./features/learning/consolidation.ts";
export type { Learning } from "./features/learning/learning.ts";
export type { LearningSpend } from "./features/learning/ledger.ts";
export type { Completion, LentModel } from "./features/learning/models.ts";
export type { HistoryOffer, HostOffer } from "./features/learning/offer.ts";
export type { Cited } from "./features/memory/evidence.ts";
export type { Firing, Firings } from "./features/memory/firings.ts";
export type { Inbox, InboxEdit, InboxVerdict, Question, QuotedMessage } from "./features/memory/inbox.ts";
export type { InstructionChange, InstructionFile } from "./features/memory/instruction-file.ts";
export type { ShellResult } from "./features/output/host-output.ts";
export type { PastResult } from "./features/output/kept-results.ts";
export type { Original } from "./features/output/originals.ts";
export type { Status } from "./features/status.ts";
export type { Trusted, Untrusted } from "./features/trust.ts";
export type { Finding } from "./features/upkeep/check-up.ts";
export type { Stats } from "./features/upkeep/stats.ts";
export { renderStatsPage } from "./features/upkeep/stats-page.ts";
export { renderStats } from "./features/upkeep/stats-text.ts";
export type { Usage } from "./features/upkeep/usage.ts";
export type { Views } from "./features/views.ts";
export { createHarness, type Harness } from "./harness.ts";
export type { Libraries } from "./libraries/libraries.ts";
export { tenantHome } from "./libraries/tenant.ts";
export type { Action, Finished, TurnEnd } from "./lifecycle/actions.ts";
export { textFor } from "./lifecycle/actions.ts";
export type { Prepared } from "./lifecycle/prepare.ts";
export type { Start } from "./lifecycle/start.ts";
export type { UserMessage } from "./lifecycle/user-message.ts";
export type { MessageFormat, PlainMessage, PlainReply, PlainResult } from "./loop/format.ts";
export type { Loop, Reply } from "./loop/loop.ts";
export type { LoopOptions, RequestFacts } from "./loop/options.ts";
export type { Admission } from "./loop/results.ts";
export type { HarnessOptions, Part, SyncSettings } from "./options.ts";
export type { ResolvedCall } from "./tools/call.ts";
export type { ToolArguments } from "./tools/catalogue.ts";
export { type CallOptions, definitionsOf, type ObjectSchema, type Tool, type ToolResult } from "./tools/tool.ts";
