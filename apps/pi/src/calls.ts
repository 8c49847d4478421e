import { homedir } from "node:os";
import { resolve } from "node:path";
import type { HistoryCall } from "@x/harness";
import type { Part } from "./host.ts";

/** One of Pi's tool calls, in the harness's terms. */
export function callOf({ id = "", name = "", arguments: args }: Omit<Part, "type">, cwd: string): HistoryCall {
  const { command, path } = (args ?? {}) as Record<string, unknown>;
  if (name === "bash" || name === "powershell") return { id, name, args, kind: "shell", command: String(command) };
  if (name !== "read" && name !== "write" && name !== "edit") return { id, name, args, kind: "other" };
  const file = String(path)
    .replace(/^@/, "")
    .replace(/^~(?=\/|$)/, homedir);
  return { id, name, args, kind: name === "read" ? "read" : "write", paths: [resolve(cwd, file)] };
}
