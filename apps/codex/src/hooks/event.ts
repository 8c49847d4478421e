/** The events that the plugin takes, each with the texts that it must carry beside those of every event. */
export const EVENTS = {
  SessionStart: ["source"],
  SubagentStart: ["agent_id"],
  UserPromptSubmit: ["prompt"],
  PreToolUse: ["tool_name", "tool_use_id"],
  PostToolUse: ["tool_name", "tool_use_id"],
  Stop: [],
} as const;

/** The events of a tool call, which the running MCP server answers. */
export const SERVED: readonly string[] = ["PreToolUse", "PostToolUse"];
