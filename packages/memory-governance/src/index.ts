export { type ErrorCode, type LogStorage, type OpenOptions, WaymarkError } from "@x/core";
export type { Memory, MemoryProposals, MemoryReads, MemoryVerdicts } from "./api.ts";
export type {
  ConsolidateOptions,
  Consolidation,
  ConsolidationEstimate,
  PastConversation,
  PastTurn,
} from "./consolidate/types.ts";
export { type Command, type Running, toCommand } from "./enforce/commands.ts";
export {
  amendEnforcement,
  describeEnforcement,
  type Enforcement,
  type EnforcementParts,
} from "./enforce/enforcement.ts";
export { type Rule, ruleOf } from "./enforce/rules.ts";
export type { UseKind, Uses } from "./enforce/uses.ts";
export { asksFor } from "./english/before.ts";
export { readEnforcement } from "./english/enforcement.ts";
export type { MemoryHint } from "./hints.ts";
export type { Import, ImportOptions, ImportPlan, ImportSource } from "./import/types.ts";
export type { ConversationSoFar, RawMemory } from "./learn/raw-memories.ts";
export { openMemory } from "./memory.ts";
export type { MemoryOptions, ReviewMode } from "./options.ts";
export type { Refresh } from "./projections/refresh.ts";
export type { Activity, Triggered } from "./recall/activity.ts";
export type { ContextOptions, MemoryBlock, RelevantOptions } from "./recall/context.ts";
export type { Filter } from "./recall/filters.ts";
export type { CheckedRecord, NearMiss, Recall, Recalled, RecallOptions } from "./recall/recall.ts";
export type { ScoreParts } from "./recall/score.ts";
export {
  type Channel,
  type Content,
  type Evidence,
  type FoundDecision,
  isLive,
  KINDS,
  type Kind,
  type MemoryRecord,
  type Proposal,
  type Provenance,
  type Scope,
  type Source,
  STATUSES,
  type Status,
  type When,
} from "./record/record.ts";
export { renderConsolidation } from "./render/consolidation.ts";
export { renderImport } from "./render/import.ts";
export { type RenderOptions, renderRecordLine } from "./render/lines.ts";
export { renderList, renderRecall, renderRecord } from "./render/records.ts";
export { choicesFor, renderInbox, renderInboxItem, renderOutcome, renderOutcomes } from "./render/review.ts";
export { renderPurge, renderPurgePlan, renderStats } from "./render/upkeep.ts";
export { asksForReview, isFinding } from "./review/findings.ts";
export type { InboxItem, InboxOptions } from "./review/inbox.ts";
export type { Outcome } from "./review/outcome.ts";
export type { Step } from "./review/plan.ts";
export type { TakeBackOptions } from "./review/take-back.ts";
export type { Receipt } from "./review/undo.ts";
export type { ApproveOptions } from "./review/verdicts.ts";
export type { Accepted } from "./share/accept.ts";
export type { MemoryEvent } from "./store/events.ts";
export { exportJsonl, exportMarkdown } from "./upkeep/export.ts";
export type { Prune } from "./upkeep/lifecycle.ts";
export type { Purge, PurgePlan } from "./upkeep/purge.ts";
export type { MemoryStats } from "./upkeep/stats.ts";
