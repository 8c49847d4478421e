/** Environment variables, as in `process.env`. */
export type Env = Readonly<Record<string, string | undefined>>;

const MARKS: ReadonlyArray<readonly [variable: string, agent: string]> = [
  ["CODEX_THREAD_ID", "Codex"],
  ["CODEX_SESSION_ID", "Codex"],
  ["CODEX_SANDBOX", "Codex"],
  ["CODEX_SANDBOX_NETWORK_DISABLED", "Codex"],
  ["PI_CODING_AGENT", "Pi"],
  ["CLAUDECODE", "Claude Code"],
  ["CURSOR_AGENT", "Cursor"],
  ["GEMINI_CLI", "Gemini CLI"],
];

/** The agent whose shell this environment belongs to, if it is a known one. Custom agents set `WAYMARK_AGENT`. */
export function knownAgent(env: Env): string | undefined {
  return env.WAYMARK_AGENT || MARKS.find(([variable]) => env[variable])?.[1];
}

/** Whether the user has turned Waymark off with `WAYMARK=off`. */
export function isTurnedOff(env: Env): boolean {
  return /^(off|0|false)$/i.test(env.WAYMARK ?? "");
}
