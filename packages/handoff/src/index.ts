export type { AssistantTurn, HistoryMessage, ToolCall, ToolTurn, UserTurn } from "@x/core";
export { type ErrorCode, type OpenOptions, WaymarkError } from "@x/core";
export { changedFiles } from "./handoff/changes.ts";
export { chooseHandoff, type HandoffChoice } from "./handoff/choose.ts";
export type { CheckResult, Handoff, HandoffDraft, Observed, RunningJob } from "./handoff/handoff.ts";
export {
  type RenderHandoffOptions,
  renderHandoff,
  renderHandoffLine,
  renderHandoffList,
  renderRestored,
} from "./handoff/render.ts";
export type { Restored } from "./handoff/restore.ts";
export { type Handoffs, type HandoffsOptions, openHandoffs } from "./handoff/store.ts";
export type { HandoffHint } from "./hints.ts";
export { type Batch, type BatchOptions, bindsThinking, chooseBatch } from "./history/choose.ts";
export { type CachePrices, type PausePrice, pricePause, renderPausePrice } from "./history/prices.ts";
export {
  type CallFacts,
  createSurveyor,
  type Survey,
  type SurveyedResult,
  type SurveyOptions,
} from "./history/survey.ts";
export type { Exchange, SurveyedTurn } from "./history/turns.ts";
export {
  memoryNotebookStorage,
  type NotebookEntry,
  type NotebookStorage,
  type Page,
  type Topic,
} from "./notebook/entries.ts";
export { defaultTask, type FileNotebookOptions, fileNotebookStorage, taskFromEnv } from "./notebook/files.ts";
export { type Notebook, type NotebookOptions, openNotebook, type TopicChange } from "./notebook/notebook.ts";
export type { PageSummary } from "./notebook/pages.ts";
export { type IndexOptions, renderIndex, renderTopicChange } from "./notebook/render.ts";
export { adviseOnTopic, type TopicAdvice } from "./notebook/topic.ts";
export {
  type ContextUsage,
  type Pressure,
  type PressureOptions,
  type PressureState,
  readPressure,
} from "./pressure.ts";
export { type RequestSources, recordRequests, type UserRequest } from "./requests/record.ts";
export { type RenderRequestsOptions, renderAllRequests, renderRequests } from "./requests/render.ts";
export type { ChildRequest, ChildResult, ChildTask, RunChild, TokenUsage } from "./spawn/child.ts";
export { renderChildResults } from "./spawn/render.ts";
export {
  type ChildProgress,
  createSpawner,
  type Spawner,
  type SpawnerOptions,
  type SpawnOptions,
} from "./spawn/spawner.ts";
