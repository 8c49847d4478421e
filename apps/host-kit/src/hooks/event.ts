import { WaymarkError } from "@x/core";

/** What hosts write to a hook, as far as they agree and we use it. */
export interface HookEvent {
  hook_event_name: string;
  session_id: string;
  cwd: string;
  transcript_path?: string | null;
  agent_id?: string | null;
  source?: string;
  prompt?: string;
  tool_name?: string;
  tool_use_id?: string;
  tool_input?: Record<string, unknown> | null;
  tool_response?: unknown;
  last_assistant_message?: string | null;
}

/** The events that a plugin takes, each with the texts that it must carry beside those of every event. */
export type EventFields = Readonly<Record<string, readonly string[]>>;

const OPTIONAL = ["transcript_path", "agent_id", "last_assistant_message"];

export const malformed = (host: string, fault: string): WaymarkError =>
  new WaymarkError("invalid", `The hook's input is not an event from ${host}: ${fault}.`);

/** Throws `invalid`, naming what is wrong. Fields that a later release of the host adds are ignored. */
export function parseEvent(text: string, host: string, events: EventFields): HookEvent {
  let event: Record<string, unknown> | null;
  try {
    event = JSON.parse(text.trim());
  } catch {
    throw malformed(host, text.trim() ? "it is not JSON" : "it is empty");
  }
  const name = event?.hook_event_name;
  if (!event || typeof name !== "string" || !Object.hasOwn(events, name)) {
    throw malformed(host, `hook_event_name must be one of ${Object.keys(events).join(", ")}`);
  }
  const given = OPTIONAL.filter((key) => event[key] !== undefined && event[key] !== null);
  const wrong = ["session_id", "cwd", ...(events[name] ?? []), ...given].find((key) => typeof event[key] !== "string");
  if (wrong) throw malformed(host, `${wrong} must be a string`);
  return event as unknown as HookEvent;
}
