// What is taken out of Claude Code's standing prompt, given what the person uses.
import { join } from "node:path";
import { type Env, fileState, resolveHome } from "@x/core";
import { CLAUDE } from "@x/core/hosts";
import { readClaudeUses } from "@x/harness/internal";
import type { Answers } from "./mod/protocol.ts";

type Slimming = Answers["ModPrompt"];

/** Tools that few conversations call, with about how many tokens each takes, and the commands that lead to it. */
const RARELY_USED: Record<string, { tokens: number; commands?: string[] }> = {
  Workflow: { tokens: 1400, commands: ["workflow-authoring"] },
  ScheduleWakeup: { tokens: 1200, commands: ["loop"] },
  ReportFindings: { tokens: 600, commands: ["code-review"] },
  ListAgents: { tokens: 500 },
};
/** About what shortening every bundled skill and agent saves. */
const LISTS_TOKENS = 1000;
const RECENT_MS = 30 * 24 * 3600 * 1000;

export const NO_SLIMMING: Slimming = { deferred: [], shortens: false, used: [] };

/** The tools, skills, agents and commands in the last 30 days of transcripts. It writes nothing. */
export function recentUses(env: Env): string[] {
  return [...readClaudeUses(CLAUDE.transcriptDirs(env), Date.now() - RECENT_MS).keys()];
}

/** The same for the start of a conversation, which reads only the transcripts that have changed since the last. */
export function rememberedUses(env: Env): string[] {
  type Known = { readAt: number; usedAt: Array<[string, number]> };
  const storage = fileState<Known>(join(resolveHome(env), "conversations"), `claude-uses ${CLAUDE.home(env)}`);
  const readAt = Date.now();
  const oldest = readAt - RECENT_MS;
  const known = storage.read();
  const fresh = readClaudeUses(CLAUDE.transcriptDirs(env), Math.max(oldest, known?.readAt ?? 0));
  const usedAt = [...new Map([...(known?.usedAt ?? []), ...fresh])].filter(([, at]) => at > oldest);
  try {
    storage.write({ readAt, usedAt });
  } catch {
    // The next start is only slower.
  }
  return usedAt.map(([name]) => name);
}

export function planSlimming(used: string[]): Slimming {
  const unused = Object.entries(RARELY_USED).filter(([tool, { commands = [] }]) => {
    return ![tool, ...commands].some((name) => used.includes(name));
  });
  return { deferred: unused.map(([tool]) => tool), shortens: true, used };
}

/** The plan, for a person who is about to install. */
export function describeSlimming({ deferred }: Slimming): string {
  const tokens = deferred.reduce((sum, tool) => sum + (RARELY_USED[tool]?.tokens ?? 0), LISTS_TOKENS);
  const kept = Object.keys(RARELY_USED).filter((tool) => !deferred.includes(tool));
  const lines = [
    `Each request of Claude Code's will be up to ${tokens.toLocaleString("en")} tokens shorter, less the 500 that Waymark adds:`,
    deferred.length > 0 && `  Deferred, and loaded by name when needed: ${deferred.join(", ")}.`,
    kept.length > 0 && `  Left loaded, since you use them: ${kept.join(", ")}.`,
    "  Bundled skills and agents that you have not used in 30 days get a shorter description. Your own are never changed.",
    '  To undo this, put {"claude": {"slimPrompt": false}} in Waymark\'s config.json.',
  ];
  return lines.filter(Boolean).join("\n");
}
