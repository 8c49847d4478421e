import { homedir } from "node:os";
import { join } from "node:path";
import type { Env } from "../agent.ts";
import { readIfPresent } from "../files/read.ts";
import { asArguments, type ToolEffect, type ToolRequest } from "../tool-call.ts";
import { pathsAmong } from "./call-parts.ts";
import { expandPath, type HostFacts } from "./facts.ts";
import { unknownTool } from "./unknown-tool.ts";

const home = (env: Env): string => expandPath(env.PI_CODING_AGENT_DIR || "~/.pi/agent", env);

function sessionDirSetting(env: Env): unknown {
  try {
    return JSON.parse(readIfPresent(join(home(env), "settings.json")) ?? "{}").sessionDir;
  } catch {
    // Pi reports its own broken settings.
    return undefined;
  }
}

function classify({ name, args, annotations }: ToolRequest, cwd?: string): ToolEffect {
  const { command = "", path = "." } = asArguments(args) ?? {};
  if (name === "bash") return { kind: "shell", command: String(command), cwd };
  if (name === "powershell") return { kind: "shell", command: String(command), cwd, dialect: "powershell" };
  const file = String(path)
    .replace(/^@/, "")
    .replace(/^~(?=\/|$)/, homedir);
  if (name === "read") return { kind: "read", paths: pathsAmong([file], cwd) };
  if (name === "write" || name === "edit") return { kind: "write", paths: pathsAmong([file], cwd) };
  if (name === "grep") return { kind: "other", readOnly: true, reads: pathsAmong([file], cwd) };
  // Each call that a `codemode` script makes is checked in turn.
  if (/^(find|ls|tool_search|codemode)$/.test(name)) return { kind: "other", readOnly: true };
  return unknownTool({ name, args, annotations }, cwd);
}

export const PI: HostFacts = {
  id: "pi",
  name: "Pi",
  marks: ["PI_CODING_AGENT"],
  outputCap: 51_200,
  hidesScripts: true,
  editsHistory: true,
  overlapsCalls: true,
  classify,
  folderVariables: ["PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"],
  home,
  transcriptDirs(env) {
    const settings = [env.PI_CODING_AGENT_SESSION_DIR, sessionDirSetting(env)];
    const moved = settings.flatMap((dir) => (dir && typeof dir === "string" ? expandPath(dir, env) : []));
    return [join(home(env), "sessions"), ...moved];
  },
};
