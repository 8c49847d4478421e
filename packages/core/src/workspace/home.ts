import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import type { Env } from "../agent.ts";

/** Where Waymark keeps its state: `WAYMARK_HOME`, or the user's state folder. Nothing is created. */
export function resolveHome(env: Env = process.env): string {
  if (env.WAYMARK_HOME) return resolve(env.WAYMARK_HOME);
  if (env.XDG_STATE_HOME && isAbsolute(env.XDG_STATE_HOME)) return join(env.XDG_STATE_HOME, "waymark");
  if (process.platform === "win32") return join(env.LOCALAPPDATA ?? join(homedir(), "AppData", "Local"), "waymark");
  const user = env.HOME || homedir();
  return process.platform === "darwin"
    ? join(user, "Library", "Application Support", "waymark")
    : join(user, ".local", "state", "waymark");
}
