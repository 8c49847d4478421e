import { join } from "node:path";
import type { Env } from "../agent.ts";
import { asArguments, type ToolEffect, type ToolRequest } from "../tool-call.ts";
import { pathsAmong } from "./call-parts.ts";
import { expandPath, type HostFacts } from "./facts.ts";
import { unknownTool } from "./unknown-tool.ts";

const home = (env: Env): string => expandPath(env.CLAUDE_CONFIG_DIR || "~/.claude", env);

/** Its tools that show no file's text and change nothing of the user's. A subagent's own calls are checked in turn. */
export const HARMLESS_CLAUDE_TOOLS: readonly string[] = [
  ...["Agent", "Task", "TaskOutput", "TaskStop", "ListAgents", "SendMessage", "Workflow", "ScheduleWakeup"],
  ...["TodoWrite", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "EnterPlanMode", "ExitPlanMode"],
  ...["AskUserQuestion", "ReportFindings", "StructuredOutput", "ReadNotifications", "CronList"],
  ...["Glob", "LSP", "Skill", "ToolSearch", "WebFetch", "WebSearch", "ListMcpResourcesTool", "ReadMcpResourceTool"],
];

function classify({ name, args, annotations }: ToolRequest, cwd?: string): ToolEffect {
  const { command, file_path, notebook_path, path } = asArguments(args) ?? {};
  // `Monitor` runs a shell line, or else watches a socket.
  if (/^(Bash|PowerShell|Monitor)$/.test(name) && typeof command === "string") {
    return { kind: "shell", command, cwd, ...(name === "PowerShell" && { dialect: "powershell" }) };
  }
  const paths = pathsAmong([file_path, notebook_path], cwd);
  if (name === "Read") return { kind: "read", paths };
  if (/^(Write|Edit|MultiEdit|NotebookEdit)$/.test(name)) return { kind: "write", paths };
  if (name === "Grep") return { kind: "other", readOnly: true, reads: pathsAmong([path ?? "."], cwd) };
  if (HARMLESS_CLAUDE_TOOLS.includes(name)) return { kind: "other", readOnly: true };
  return unknownTool({ name, args, annotations }, cwd);
}

// It names no context: a subagent's shell has its parent's CLAUDE_CODE_SESSION_ID.
export const CLAUDE: HostFacts = {
  id: "claude",
  name: "Claude Code",
  marks: ["CLAUDECODE"],
  outputCap: 30_000,
  replayNote: "Claude Code is credited with a shorter standing prompt, and not with folds in place of summaries.",
  replacesResult: ({ kind, name }) => kind === "shell" || Boolean(name?.startsWith("mcp__")),
  slimmedTokens: 4700,
  classify,
  deniedReads: async (env, project) => (await import("./claude-settings.ts")).deniedReads(env, project),
  folderVariables: ["CLAUDE_CONFIG_DIR"],
  home,
  transcriptDirs: (env) => [join(home(env), "projects")],
  sandbox(env) {
    if (!env.CLAUDECODE || !env.SANDBOX_RUNTIME) return undefined;
    return { endsBackgroundJobs: process.platform === "linux", breaksSocketStreams: false };
  },
};
