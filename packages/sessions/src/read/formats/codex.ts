import { hashOf } from "@x/core";
import { cleanMessage } from "../clean.ts";
import { isoTime, type Json, objectOf, stringOf, textOf } from "../json.ts";
import { describeCall, toolTurn } from "./call.ts";
import { commandOf, readResponseItem } from "./codex-legacy.ts";
import type { Format, Found } from "./format.ts";

function message(id: string, role: "user" | "assistant", raw: string): Found {
  return {
    id,
    role,
    text: cleanMessage(raw),
    typed: role === "user" && !/^\s*<(waymark-|hook_prompt|subagent)/.test(raw),
  };
}

function readItem(item: Json): Found | undefined {
  const id = stringOf(item.id);
  switch (item.type) {
    case "UserMessage":
      return message(id, "user", textOf(item.content));
    case "AgentMessage":
      return message(id, "assistant", textOf(item.content));
    case "CommandExecution":
      return toolTurn(
        id,
        describeCall("bash", { command: commandOf(item) }),
        stringOf(item.aggregated_output),
        item.exit_code,
      );
    case "FileChange":
      return toolTurn(
        id,
        describeCall("edit", { path: Object.keys(objectOf(item.changes)).join(" ") }),
        stringOf(item.stderr),
      );
    case "McpToolCall": {
      const call = describeCall(`${stringOf(item.server)}__${stringOf(item.tool)}`, item.arguments);
      return toolTurn(id, call, textOf(objectOf(item.result).content));
    }
    default:
      return undefined;
  }
}

/** Events are read, where there are any. `response_item` lines repeat them, mixed with Codex's prompts and with hooks' context. */
export const codex: Format = {
  header(entry) {
    const meta = objectOf(entry.payload);
    if (entry.type !== "session_meta" || !stringOf(meta.id)) return undefined;
    const upkeep = /"memory_consolidation"/.test(JSON.stringify([meta.source, meta.thread_source]));
    const spawned = meta.parent_thread_id || meta.source === "mcp" || Object.keys(objectOf(meta.source)).length > 0;
    return {
      id: stringOf(meta.id),
      host: "codex",
      cwd: stringOf(meta.cwd),
      startedAt: isoTime(meta.timestamp) ?? isoTime(entry.timestamp) ?? new Date(0).toISOString(),
      parent: stringOf(meta.parent_thread_id) || stringOf(meta.forked_from_id) || undefined,
      driver: upkeep ? "host" : spawned ? "agent" : "person",
    };
  },
  read(entry, state, offset) {
    if (entry.type === "session_meta") state.hasItems = objectOf(entry.payload).history_mode === "paginated";
    if (entry.type === "response_item" && !state.hasItems)
      return readResponseItem(objectOf(entry.payload), state, offset);
    if (entry.type !== "event_msg") return undefined;
    const event = objectOf(entry.payload);
    const form = stringOf(event.type);
    let found: Found | undefined;
    if (form === "item_completed") found = readItem(objectOf(event.item));
    // Earlier releases wrote messages in these forms.
    else if (form === "user_message") found = message("", "user", stringOf(event.message));
    else if (form === "agent_message") found = message("", "assistant", stringOf(event.message));
    if (found?.role === "tool") {
      // This rollout has events for its commands after all, so their results must not be read a second time.
      state.hasItems = true;
      delete state.calls;
    }
    if (!found || found.role === "tool") return found;
    const hash = hashOf(found.role + found.text, 16);
    const repeated = state.last?.hash === hash && state.last.form !== form;
    state.last = repeated ? undefined : { form, hash };
    return repeated ? undefined : found;
  },
};
