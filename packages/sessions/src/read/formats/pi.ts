import { hashOf } from "@x/core";
import { cleanMessage } from "../clean.ts";
import { isoTime, type Json, objectOf, stringOf, textOf } from "../json.ts";
import { describeCall, toolTurn } from "./call.ts";
import type { Format, Found, ReaderState } from "./format.ts";

const MARK = "waymark-untyped";
const MAX_WAITING = 128;
const markOf = (text: string): string => hashOf(text.trim(), 16);

/**
 * Pi stores a message that an extension sent just as it stores a person's. On an `input` event whose source is
 * `extension`, pass this to `pi.appendEntry`, and the message will be read with `typed: false`.
 */
export function piUntypedMark(text: string): { customType: string; data: { v: 1; hash: string } } {
  return { customType: MARK, data: { v: 1, hash: markOf(text) } };
}

function readUser(id: string, raw: string, state: ReaderState): Found {
  const marked = state.untyped?.length ? state.untyped.indexOf(markOf(raw)) : -1;
  if (marked >= 0) state.untyped?.splice(marked, 1);
  return { id, role: "user", text: cleanMessage(raw), typed: marked < 0 && !raw.startsWith("<waymark-") };
}

function readMessage(id: string, message: Json, state: ReaderState, offset: number): Found | undefined {
  switch (message.role) {
    case "user":
      return readUser(id, textOf(message.content), state);
    case "assistant": {
      const blocks = Array.isArray(message.content) ? message.content.map(objectOf) : [];
      const calls = blocks
        .filter((block) => block.type === "toolCall")
        .map((block) => ({
          id: stringOf(block.id),
          call: describeCall(stringOf(block.name), block.arguments),
          offset,
        }));
      state.calls = [...(state.calls ?? []), ...calls].slice(-MAX_WAITING);
      return { id, role: "assistant", text: cleanMessage(textOf(message.content)) };
    }
    case "toolResult": {
      const waiting = state.calls?.findLast((call) => call.id === message.toolCallId);
      state.calls = state.calls?.filter((call) => call !== waiting);
      const call = waiting?.call ?? describeCall(stringOf(message.toolName), {});
      const turn = toolTurn(id, call, textOf(message.content));
      return turn && { ...turn, context: waiting?.offset };
    }
    case "bashExecution":
      if (message.excludeFromContext) return undefined;
      return toolTurn(
        id,
        describeCall("bash", { command: message.command }),
        stringOf(message.output),
        message.exitCode,
      );
    default:
      return undefined;
  }
}

/** Summaries and extensions' messages are left out: they repeat other turns, and may repeat injected memory. */
export const pi: Format = {
  header(entry) {
    if (entry.type !== "session" || !stringOf(entry.id)) return undefined;
    const parent = /([^_\\/]+)\.jsonl$/.exec(stringOf(entry.parentSession))?.[1];
    const startedAt = isoTime(entry.timestamp) ?? new Date(0).toISOString();
    return { id: stringOf(entry.id), host: "pi", cwd: stringOf(entry.cwd), startedAt, parent, driver: "person" };
  },
  read(entry, state, offset) {
    const id = stringOf(entry.id);
    if (id && "parentId" in entry) {
      if (state.leaf && entry.parentId !== state.leaf) state.branched = true;
      state.leaf = id;
    }
    if (entry.type === "session_info") state.name = cleanMessage(stringOf(entry.name).slice(0, 2000));
    if (entry.type === "custom" && entry.customType === MARK) {
      state.untyped = [...(state.untyped ?? []), stringOf(objectOf(entry.data).hash)].slice(-MAX_WAITING);
    }
    return entry.type === "message" ? readMessage(id, objectOf(entry.message), state, offset) : undefined;
  },
};
