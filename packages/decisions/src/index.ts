export { type ErrorCode, type LogStorage, type OpenOptions, WaymarkError } from "@x/core";
export { type CheckedDecision, type Decisions, openDecisions } from "./decisions.ts";
export { exportHtml } from "./export/html.ts";
export { exportMadr, type MadrFile } from "./export/madr.ts";
export type { Precedents } from "./find/precedents.ts";
export type { Field, Query } from "./find/search.ts";
export type { DecisionsHint } from "./hints.ts";
export type { ImportPlan } from "./import/types.ts";
export type { Choice, Decision, DecisionContent, DecisionInput, ImportedDecision } from "./record/decision.ts";
export type { DecisionsOptions } from "./record/store.ts";
export type { Imported, Recorded } from "./record/write.ts";
export {
  type RenderOptions,
  renderConflict,
  renderDecision,
  renderDecisionLine,
  renderDecisions,
  renderRecorded,
} from "./render.ts";
export type { Accepted } from "./share/share.ts";
