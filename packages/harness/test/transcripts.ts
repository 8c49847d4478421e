import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { jsonl } from "../../sessions/test/transcripts.ts";

export const sessionId = (n) => `0000000${n}-0000-4000-8000-000000000000`;
const time = (minute) => new Date(Date.UTC(2026, 2, 1, 12, minute)).toISOString();

/** Lines of a Claude Code transcript. */
export const asks = (uuid, minute, content = "Go on.") => ({
  type: "user",
  uuid,
  timestamp: time(minute),
  message: { role: "user", content },
});
export const answers = (id, minute, usage, { model, content = [{ type: "text", text: "Done." }] } = {}) => ({
  type: "assistant",
  uuid: `line-${id}`,
  timestamp: time(minute),
  message: { id, model, role: "assistant", content, usage },
});
export const boundary = (minute) => ({
  type: "system",
  subtype: "compact_boundary",
  uuid: "b",
  timestamp: time(minute),
});
export const longWrite = (tokens) => ({
  cache_creation_input_tokens: tokens,
  cache_creation: { ephemeral_1h_input_tokens: tokens },
});

export function append(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, text);
}

/** Adds lines to the transcript of session `n`, or to that of one of its subagents. */
export function claudeTranscript({ cwd, env }, n, lines, agentId) {
  const name = agentId ? `${sessionId(n)}/subagents/agent-${agentId}` : sessionId(n);
  const common = { parentUuid: null, sessionId: sessionId(n), cwd, ...(agentId && { agentId, isSidechain: true }) };
  const file = join(env.CLAUDE_CONFIG_DIR, "projects/p", `${name}.jsonl`);
  append(file, jsonl(lines.map((line) => ({ ...common, ...line }))));
  return file;
}
