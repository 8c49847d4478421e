import type { ToolEffect } from "@x/core";
import { stringOf } from "../read/json.ts";
import type { LineReader } from "./builder.ts";

export const readCustomLine: LineReader = ({ type, id, text, command, paths, exitCode }, builder) => {
  if (type === "user") builder.user(stringOf(text), true);
  if (type === "assistant") builder.reply({ text: stringOf(text) });
  if (type !== "shell" && type !== "write") return;
  const effect: ToolEffect =
    type === "shell"
      ? { kind: type, command: stringOf(command) }
      : { kind: type, paths: Array.isArray(paths) ? paths.map(stringOf) : [] };
  builder.reply({ calls: [{ id: stringOf(id), name: type, ...effect }] });
  builder.result(stringOf(id), stringOf(text), typeof exitCode === "number" ? exitCode : undefined);
};
