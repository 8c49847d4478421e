import { WaymarkError } from "@x/core";

/** The events that the plugin takes, each with the texts that it must carry beside those of every event. */
export const EVENTS = {
  SessionStart: ["source"],
  SubagentStart: ["agent_id"],
  UserPromptSubmit: ["prompt"],
  PreToolUse: ["tool_name", "tool_use_id"],
  PostToolUse: ["tool_name", "tool_use_id"],
  Stop: [],
} as const;

export type EventName = keyof typeof EVENTS;

/** What Codex writes to a hook, as far as we use it. */
export interface HookEvent {
  hook_event_name: EventName;
  session_id: string;
  cwd: string;
  transcript_path?: string | null;
  agent_id?: string;
  source?: string;
  prompt?: string;
  tool_name?: string;
  tool_use_id?: string;
  tool_input?: { command?: unknown } | null;
  tool_response?: unknown;
  last_assistant_message?: string | null;
}

const OPTIONAL = ["transcript_path", "agent_id", "last_assistant_message"];

export const malformed = (fault: string): WaymarkError =>
  new WaymarkError("invalid", `The hook's input is not an event from Codex: ${fault}.`);

/** Throws `invalid`, naming what is wrong. Fields that a later Codex adds are ignored. */
export function parseEvent(text: string): HookEvent {
  let event: Record<string, unknown> | null;
  try {
    event = JSON.parse(text.trim());
  } catch {
    throw malformed(text.trim() ? "it is not JSON" : "it is empty");
  }
  const name = event?.hook_event_name;
  if (!event || typeof name !== "string" || !Object.hasOwn(EVENTS, name)) {
    throw malformed(`hook_event_name must be one of ${Object.keys(EVENTS).join(", ")}`);
  }
  const given = OPTIONAL.filter((key) => event[key] !== undefined && event[key] !== null);
  const wrong = ["session_id", "cwd", ...EVENTS[name as EventName], ...given].find(
    (key) => typeof event[key] !== "string",
  );
  if (wrong) throw malformed(`${wrong} must be a string`);
  return event as unknown as HookEvent;
}
