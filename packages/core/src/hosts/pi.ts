import { join } from "node:path";
import type { Env } from "../agent.ts";
import { readIfPresent } from "../files/read.ts";
import { expandPath, type HostFacts } from "./facts.ts";

const home = (env: Env): string => expandPath(env.PI_CODING_AGENT_DIR || "~/.pi/agent", env);

function sessionDirSetting(env: Env): unknown {
  try {
    return JSON.parse(readIfPresent(join(home(env), "settings.json")) ?? "{}").sessionDir;
  } catch {
    // Pi reports its own broken settings.
    return undefined;
  }
}

export const PI: HostFacts = {
  id: "pi",
  name: "Pi",
  marks: ["PI_CODING_AGENT"],
  outputCap: 51_200,
  editsHistory: true,
  overlapsCalls: true,
  home,
  transcriptDirs(env) {
    const settings = [env.PI_CODING_AGENT_SESSION_DIR, sessionDirSetting(env)];
    const moved = settings.flatMap((dir) => (dir && typeof dir === "string" ? expandPath(dir, env) : []));
    return [join(home(env), "sessions"), ...moved];
  },
};
