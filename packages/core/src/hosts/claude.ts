import { join } from "node:path";
import type { Env } from "../agent.ts";
import { expandPath, type HostFacts } from "./facts.ts";

const home = (env: Env): string => expandPath(env.CLAUDE_CONFIG_DIR || "~/.claude", env);

// It names no context: a subagent's shell has its parent's CLAUDE_CODE_SESSION_ID.
export const CLAUDE: HostFacts = {
  id: "claude",
  name: "Claude Code",
  marks: ["CLAUDECODE"],
  outputCap: 30_000,
  home,
  transcriptDirs: (env) => [join(home(env), "projects")],
  sandbox(env) {
    if (!env.CLAUDECODE || !env.SANDBOX_RUNTIME) return undefined;
    return { endsBackgroundJobs: process.platform === "linux", breaksSocketStreams: false };
  },
};
