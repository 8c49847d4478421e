import { join } from "node:path";
import type { Env } from "../agent.ts";
import { expandPath, type HostFacts } from "./facts.ts";

const home = (env: Env): string => expandPath(env.CODEX_HOME || "~/.codex", env);

export const CODEX: HostFacts = {
  id: "codex",
  name: "Codex",
  marks: ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
  contextVariable: "CODEX_THREAD_ID",
  taskVariable: "CODEX_SESSION_ID",
  // 10,000 tokens, at four bytes each.
  outputCap: 40_000,
  home,
  transcriptDirs: (env) => [join(home(env), "sessions"), join(home(env), "archived_sessions")],
  sandbox(env) {
    const isOffline = Boolean(env.CODEX_SANDBOX_NETWORK_DISABLED);
    // With the network allowed, no variable marks the sandbox on Linux, but a command still has its own process ids.
    const hasOwnPids = Boolean(env.CODEX_THREAD_ID) && process.platform === "linux" && process.pid < 100;
    if (!isOffline && !env.CODEX_SANDBOX && !hasOwnPids) return undefined;
    return { endsBackgroundJobs: true, breaksSocketStreams: isOffline };
  },
};
