import { cleanMessage } from "../clean.ts";
import { isoTime, stringOf } from "../json.ts";
import { describeCall, toolTurn } from "./call.ts";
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
    if (type === "user" || type === "assistant")
      return { id, role: type, text: cleanMessage(text), typed: type === "user" };
    if (type !== "shell" && type !== "write") return undefined;
    const path = Array.isArray(paths) ? paths.join(" ") : "";
    return toolTurn(id, describeCall("edit", { command, path }), text, exitCode);
  },
};
