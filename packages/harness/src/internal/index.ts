// For Waymark's own apps, and no promise to anyone else.

// Adapters read their host's transcripts through these, and so need no library of their own.
export { openTranscript, piUntypedMark, readRolloutCommand, readRolloutUsage } from "@x/sessions";
export {
  readClaudeCarriers,
  readClaudePrompts,
  readClaudeTokens,
  readClaudeUses,
  readRolloutReply,
} from "@x/sessions/internal";
export { openAgent } from "../conversation/agent.ts";
export { resultText } from "../conversation/own-tools.ts";
export { fromRoot, makeAnchors } from "../features/anchors.ts";
export { BREAKDOWNS, renderSpending, renderTimeline } from "../features/bill/text.ts";
export { type DecisionRequest, draftDecision, reanchorDecision } from "../features/decisions.ts";
export { wrappedCommands } from "../features/gate/wrapper.ts";
export { throughGateway } from "../features/gateway.ts";
export { tokensOfHistory } from "../features/history/size.ts";
export {
  applyImports,
  IMPORT_FORMATS,
  type ImportsPlan,
  type ImportsResult,
  planImports,
  previewDecisions,
} from "../features/imports.ts";
export { checkLearning } from "../features/learning/check.ts";
export { consolidate, describeGone } from "../features/learning/consolidation.ts";
export { openLearning } from "../features/learning/learning.ts";
export { learnsByItself } from "../features/learning/schedule.ts";
export { cite } from "../features/memory/evidence.ts";
export { openInbox } from "../features/memory/inbox.ts";
export { openInstructionFile } from "../features/memory/instruction-file.ts";
export { anchorsToOffer } from "../features/memory/remember.ts";
export { untrustedLine } from "../features/memory/waiting.ts";
export { remindOfFiles } from "../features/reminders.ts";
export { adopt, restore, share, split } from "../features/sharing.ts";
export { chooseHandoff, discardPage, resumeHandoff, saveHandoff, type TaskInHand } from "../features/task/handoffs.ts";
export { acceptFiles, findUntrusted } from "../features/trust.ts";
export { checkUp } from "../features/upkeep/check-up.ts";
export { describeCopy } from "../features/upkeep/copy.ts";
export { gatherStats, helpWithSpending, spendingOf, timelineOf } from "../features/upkeep/stats.ts";
export type { WiredLibraries } from "../libraries/libraries.ts";
export { openLibraries } from "../libraries/open.ts";
