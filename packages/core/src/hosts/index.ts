// For Waymark's own packages, and no promise to anyone else.
import type { Env } from "../agent.ts";
import { CLAUDE } from "./claude.ts";
import { CODEX } from "./codex.ts";
import type { HostFacts, SandboxLimits } from "./facts.ts";
import { PI } from "./pi.ts";

export { COMMAND_KEYS, classifyAppTool, type ToolDeclaration } from "./app-tools.ts";
export { commandLine, patchedFiles, removedByPatch } from "./call-parts.ts";
export { HARMLESS_CLAUDE_TOOLS } from "./claude.ts";
export { expandPath, type HostFacts, type SandboxLimits } from "./facts.ts";
export { removedByTool } from "./unknown-tool.ts";
export { CLAUDE, CODEX, PI };

/** Every host that has an adapter. Where one was started from another's shell, the first here is taken. */
export const HOSTS: readonly HostFacts[] = [CODEX, PI, CLAUDE];

/** What a host that we do not know is assumed to show of a command's output, in bytes. */
export const USUAL_OUTPUT_CAP = 30_000;

/** The host whose agent's shell this environment belongs to. */
export function hostOf(env: Env): HostFacts | undefined {
  return HOSTS.find(({ marks }) => marks.some((variable) => env[variable]));
}

/** The value of a host's variable for the context or for the task, in an agent's shell. */
export function idFromShell(env: Env, kind: "contextVariable" | "taskVariable"): string | undefined {
  const variable = hostOf(env)?.[kind];
  return (variable && env[variable]) || undefined;
}

/** The host's sandbox that this process is inside, if any. */
export function sandboxOf(env: Env): (SandboxLimits & { host: string }) | undefined {
  const host = hostOf(env);
  const limits = host?.sandbox?.(env);
  return host && limits && { ...limits, host: host.name };
}

/** The host that has this id or name. */
export function findHost(called: string | undefined): HostFacts | undefined {
  return HOSTS.find(({ id, name }) => called === id || called === name);
}
