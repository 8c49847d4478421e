import { hashOf, type ToolCall } from "@x/core/internal";
import { isoTime, type Json, numberOf, objectOf, stringOf, textOf } from "../json.ts";
import { callOf, readResponseItem, readUsage } from "./codex-context.ts";
import type { Format, ReaderState, TranscriptEvent } from "./format.ts";

function userMessage(text: string): TranscriptEvent {
  return { type: "user", text, typed: !/^\s*<(waymark-|hook_prompt|subagent)/.test(text) };
}

function result(call: ToolCall, text: string, exitCode?: number): TranscriptEvent {
  return { type: "result", callId: call.id, call, text, exitCode };
}

function readItem(item: Json): TranscriptEvent | undefined {
  const id = stringOf(item.id);
  switch (item.type) {
    case "UserMessage":
      return userMessage(textOf(item.content));
    case "AgentMessage":
      return { type: "reply", text: textOf(item.content) };
    case "CommandExecution": {
      const call = callOf(id, "shell", { command: item.command });
      return result(call, stringOf(item.aggregated_output), numberOf(item.exit_code));
    }
    case "FileChange": {
      const paths = Object.keys(objectOf(item.changes));
      return result({ id, name: "edit", kind: "write", paths }, stringOf(item.stderr));
    }
    case "McpToolCall": {
      const call = callOf(id, `${stringOf(item.server)}__${stringOf(item.tool)}`, item.arguments);
      return result(call, textOf(objectOf(item.result).content));
    }
    default:
      return undefined;
  }
}

/** Whether a message is the last one again, in the other of the two forms that Codex writes. */
function isRepeat(message: TranscriptEvent & { text?: string }, form: string, state: ReaderState): boolean {
  const hash = hashOf(message.type + message.text?.trim(), 16);
  const repeated = state.last?.hash === hash && state.last.form !== form;
  state.last = repeated ? undefined : { form, hash };
  return repeated;
}

/** Events are what the person saw, without Codex's own prompts and hooks' context. */
function readEvent(event: Json, state: ReaderState): TranscriptEvent[] {
  const form = stringOf(event.type);
  const item = objectOf(event.item);
  let found: TranscriptEvent | undefined;
  if (form === "item_completed") found = readItem(item);
  // Earlier releases wrote messages in these forms.
  else if (form === "user_message") found = userMessage(stringOf(event.message));
  else if (form === "agent_message") found = { type: "reply", text: stringOf(event.message) };
  if (!found) return [];
  if (found.type === "user" && state.scripted) found.typed = false;
  if (found.type === "result") {
    // This rollout has events for its commands after all, so their results must not be read a second time.
    state.hasItems = true;
    delete state.calls;
  } else if (isRepeat(found, form, state)) return [];
  return [{ ...found, id: stringOf(item.id), only: "conversation" }];
}

export const codex: Format = {
  header(entry) {
    const meta = objectOf(entry.payload);
    if (entry.type !== "session_meta" || !stringOf(meta.id)) return undefined;
    const upkeep = /"memory_consolidation"/.test(JSON.stringify([meta.source, meta.thread_source]));
    const spawned = meta.parent_thread_id || meta.source === "mcp" || Object.keys(objectOf(meta.source)).length > 0;
    const branch = stringOf(objectOf(meta.git).branch);
    return {
      id: stringOf(meta.id),
      host: "codex",
      cwd: stringOf(meta.cwd),
      startedAt: isoTime(meta.timestamp) ?? isoTime(entry.timestamp) ?? new Date(0).toISOString(),
      parent: stringOf(meta.parent_thread_id) || stringOf(meta.forked_from_id) || undefined,
      ...(branch && { branch }),
      ...(meta.source === "exec" && { scripted: true as const }),
      driver: upkeep ? "host" : spawned ? "agent" : "person",
    };
  },
  read({ type, payload }, state) {
    const body = objectOf(payload);
    if (type === "session_meta") state.hasItems = body.history_mode === "paginated";
    if (type === "session_meta" && body.source === "exec") state.scripted = true;
    if (type === "response_item") return readResponseItem(body, state.hasItems);
    if (type === "compacted") {
      return [{ type: "compaction" }, { type: "user", text: stringOf(body.message), typed: false, only: "context" }];
    }
    if (type === "turn_context") state.turn = { id: stringOf(body.turn_id), model: stringOf(body.model) };
    const usage = readUsage(type === "token_usage_record" ? body : objectOf(body.info), state);
    if (usage) return [{ type: "usage", usage }];
    return type === "event_msg" ? readEvent(body, state) : [];
  },
  skim(head, line) {
    if (head.includes('"type":"item_completed"')) return "bulk";
    const callId = /"type":"\w+_call_output"/.test(head) && /"call_id":"([^"]+)"/.exec(head)?.[1];
    return callId ? { callId, size: line.length } : undefined;
  },
};
