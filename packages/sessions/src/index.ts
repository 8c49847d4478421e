export { type ErrorCode, type OpenOptions, WaymarkError } from "@x/core";
export type { SessionsHint } from "./hints.ts";
export { piUntypedMark } from "./read/formats/pi.ts";
export {
  type RolloutCommand,
  type RolloutMessage,
  type RolloutUsage,
  readRolloutCommand,
  readRolloutUsage,
  readRolloutUserMessage,
} from "./read/rollout-tail.ts";
export { openTranscript, type Transcript } from "./read/transcript.ts";
export { type RenderOptions, renderHits, renderSessionPage, renderSessions } from "./render.ts";
export type { Match } from "./search/explain.ts";
export { createSessionIndex, type SessionIndex } from "./search/session-index.ts";
export { transcriptDirs } from "./store/discover.ts";
export type { IndexProgress } from "./store/refresh.ts";
export { openSessions, type SessionsOptions } from "./store/sessions.ts";
export type {
  Answer,
  SearchOptions,
  SessionFilter,
  SessionHit,
  SessionPage,
  SessionSummary,
  Sessions,
  ShowOptions,
} from "./store/types.ts";
export type { Host, TranscriptInfo, TranscriptTurn, Turn } from "./turn.ts";
