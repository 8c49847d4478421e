import type { HookCall, HookEvent } from "@x/host-kit/hooks";
import type { FoldReason, Reply, Row } from "../mod/protocol.ts";

/** The events that the plugin takes, each with the texts that it must carry beside those of every event. */
export const EVENTS = {
  SessionStart: ["source"],
  SubagentStart: ["agent_id"],
  UserPromptSubmit: ["prompt"],
  PreToolUse: ["tool_name", "tool_use_id"],
  PostToolUse: ["tool_name", "tool_use_id"],
  PostToolUseFailure: ["tool_name", "tool_use_id", "error"],
  PostToolBatch: [],
  Stop: [],
} as const;

/** The events of a tool call, which the running MCP server answers. */
export const SERVED: readonly string[] = [
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PostToolBatch",
  "ModFailure",
  "ModWrapped",
];

/** What the mod asks the same program. */
export const MOD_EVENTS = {
  ModFailure: EVENTS.PostToolUseFailure,
  ModWrapped: [],
  ModIdle: [],
  ModMemories: ["words"],
  ModFold: ["reason"],
  ModPrompt: [],
} as const;

export type HookedCall = Pick<HookEvent, "tool_name" | "tool_use_id" | "tool_input" | "tool_response">;

export interface ClaudeEvent extends HookEvent {
  /** For `ModMemories`: what followed the command, and the answer to the last dialog. */
  words?: string;
  reply?: Reply;
  error?: string;
  is_interrupt?: boolean;
  duration_ms?: number;
  tool_calls?: HookedCall[];
  context_window?: { context_window_size?: number };
  /** What the mod sends when it asks for a fold. */
  reason?: FoldReason;
  rows?: Row[];
  model?: string;
  /** Added by the mod, so its absence says that mods are off. */
  waymark?: {
    /** A person typed this prompt at the terminal. */
    typed?: boolean;
    /** This compaction was a handoff's. */
    handedOff?: boolean;
    /** This compaction was a fold, so all that Waymark has said is still in the context. */
    folded?: boolean;
    /** The size of the main context, which the transcript gives only a moment later. */
    tokens?: number;
    /** The mod has dealt with this event. */
    handled?: boolean;
  };
}

export type ClaudeCall = HookCall<ClaudeEvent>;
