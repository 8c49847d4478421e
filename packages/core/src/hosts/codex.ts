import { join } from "node:path";
import type { Env } from "../agent.ts";
import { asArguments, type ToolEffect, type ToolRequest } from "../tool-call.ts";
import { commandLine, patchedFiles, pathsAmong } from "./call-parts.ts";
import { expandPath, type HostFacts } from "./facts.ts";
import { unknownTool } from "./unknown-tool.ts";

const home = (env: Env): string => expandPath(env.CODEX_HOME || "~/.codex", env);

/** Its tools that change nothing of the user's. A subagent's own calls are checked in turn. */
const HARMLESS =
  /(?:^|__)(?:update_plan|view_image|web_search|tool_search|request_user_input|new_context|wait|send_input|send_message|followup_task|(?:spawn|wait|close|resume|interrupt)_agent|list_agents|(?:list|read)_mcp_resource\w*)$/;

/** A hook is told `Bash` and `command`, where a transcript has the tool's real name and arguments. */
function classify({ name, args, annotations }: ToolRequest, cwd?: string): ToolEffect {
  const { command, cmd, input } = asArguments(args) ?? {};
  const line = /^(Bash|exec_command|shell|shell_command)$/.test(name) ? commandLine(cmd ?? command) : undefined;
  if (line !== undefined) {
    return { kind: "shell", command: line, cwd, ...(process.platform === "win32" && { dialect: "powershell" }) };
  }
  // In code mode, a script holds the patch.
  const patched = /^(apply_patch|exec)$/.test(name) ? patchedFiles(String(input ?? command)) : [];
  if (name === "apply_patch" || patched.length > 0) return { kind: "write", paths: pathsAmong(patched, cwd) };
  if (!name.startsWith("mcp__") && HARMLESS.test(name)) return { kind: "other", readOnly: true };
  return unknownTool({ name, args, annotations }, cwd);
}

export const CODEX: HostFacts = {
  id: "codex",
  name: "Codex",
  marks: ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
  contextVariable: "CODEX_THREAD_ID",
  taskVariable: "CODEX_SESSION_ID",
  // 10,000 tokens, at four bytes each.
  outputCap: 40_000,
  lacksCommands: true,
  replayNote: "In Codex's code mode nothing can be shrunk, unless the agent runs it through `waymark run`.",
  // In code mode a script runs the commands and computes with their results, so nothing of it can be replaced.
  replacesResult: ({ kind }) => kind === "shell",
  classify,
  folderVariables: ["CODEX_HOME"],
  home,
  transcriptDirs: (env) => [join(home(env), "sessions"), join(home(env), "archived_sessions")],
  mayBreakSocketStreams: true,
  sandbox(env) {
    const isOffline = Boolean(env.CODEX_SANDBOX_NETWORK_DISABLED);
    // With the network allowed, no variable marks the sandbox on Linux, but a command still has its own process ids.
    const hasOwnPids = Boolean(env.CODEX_THREAD_ID) && process.platform === "linux" && process.pid < 100;
    if (!isOffline && !env.CODEX_SANDBOX && !hasOwnPids) return undefined;
    return { endsBackgroundJobs: true, breaksSocketStreams: isOffline };
  },
};
