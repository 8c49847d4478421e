export { type ErrorCode, type OpenOptions, WaymarkError } from "@x/core";
export { isShellText } from "@x/core/shell";
export { filesBelow } from "./files/below.ts";
export { filesNamed, type Touch, touchesOf } from "./files/touches.ts";
export {
  type Guard,
  type GuardPlan,
  type GuardStatus,
  type OpenGuardOptions,
  openGuard,
  renderGuard,
} from "./guard/guard.ts";
export { findLoss, type Loss, type LossOptions, renderLoss } from "./loss/loss.ts";
export { type Command, type CommandLine, readCommand } from "./review/line.ts";
export { renderReview, reviewCommand } from "./review/review.ts";
export type { FileWrite } from "./review/rule.ts";
export type { Effect, OutputUse, Review, ReviewedCommand, Wrapper } from "./review/types.ts";
export { loadPolicy, type Policy, type PolicyModule, type PolicyOptions, policyDirs } from "./text/policy.ts";
export type { HostTools } from "./text/tools.ts";
