import type { ToolCall } from "@x/core";
import { isoTime, numberOf, stringOf } from "../json.ts";
import type { Format } from "./format.ts";

/** What the harness writes down for an agent that keeps no transcript of its own. */
export const custom: Format = {
  header({ type, id, cwd, timestamp }) {
    if (type !== "waymark-conversation" || !stringOf(id)) return undefined;
    const startedAt = isoTime(timestamp) ?? new Date(0).toISOString();
    return { id: stringOf(id), host: "custom", cwd: stringOf(cwd), startedAt, driver: "person" };
  },
  read(entry) {
    const { type, command, paths, exitCode } = entry;
    const id = stringOf(entry.id);
    const text = stringOf(entry.text);
    if (type === "user") return [{ type, id, text, typed: true }];
    if (type === "assistant") return [{ type: "reply", id, text }];
    if (type !== "shell" && type !== "write") return [];
    const call: ToolCall =
      type === "shell"
        ? { id, name: type, kind: type, command: stringOf(command) }
        : { id, name: type, kind: type, paths: Array.isArray(paths) ? paths.map(stringOf) : [] };
    return [
      { type: "reply", calls: [call] },
      { type: "result", id, callId: id, text, exitCode: numberOf(exitCode) },
    ];
  },
};
