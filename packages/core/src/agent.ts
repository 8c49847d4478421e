import { hostOf } from "./hosts/index.ts";

/** Environment variables, as in `process.env`. */
export type Env = Readonly<Record<string, string | undefined>>;

/** Agents that have no adapter, but whose shells must not speak for a person either. */
const OTHERS: ReadonlyArray<readonly [variable: string, agent: string]> = [
  ["CURSOR_AGENT", "Cursor"],
  ["GEMINI_CLI", "Gemini CLI"],
];

/** The agent whose shell this environment belongs to, if it is a known one. Custom agents set `WAYMARK_AGENT`. */
export function knownAgent(env: Env): string | undefined {
  return env.WAYMARK_AGENT || hostOf(env)?.name || OTHERS.find(([variable]) => env[variable])?.[1];
}

/** Whether the user has turned Waymark off with `WAYMARK=off`. */
export function isTurnedOff(env: Env): boolean {
  return /^(off|0|false)$/i.test(env.WAYMARK ?? "");
}
