// Pi calls a prompt "interactive" also when a program sends it to a subagent. These are the signs that one did.
import { type Env, knownAgent } from "@x/core";
import type { Pi } from "../host.ts";

/** The process id of the outermost Pi that has Waymark. Whatever its extensions start inherits it. */
const OUTER_PI = "WAYMARK_PI_PID";
/** The sessions that are open in this process, whichever copy of this module serves them. */
const OPEN_SESSIONS = Symbol.for("waymark.pi.sessions");

function startedByAgent(env: Env): boolean {
  const outer = env[OUTER_PI];
  if (outer && outer !== String(process.pid)) return true;
  // Pi sets PI_CODING_AGENT on itself, but PI_SESSION_ID only for its commands.
  return Boolean(env.PI_SESSION_ID || knownAgent({ ...env, PI_CODING_AGENT: undefined }));
}

/** Gives a test of whether this session's prompts can be a person's. */
export function followPrompter(pi: Pi): () => boolean {
  const shared = globalThis as { [OPEN_SESSIONS]?: Set<Pi> };
  shared[OPEN_SESSIONS] ??= new Set();
  const sessions = shared[OPEN_SESSIONS];
  // A session that is never started was made by an extension, too.
  let isSubagent = true;
  pi.on("session_start", (_event, ctx) => {
    process.env[OUTER_PI] ??= String(process.pid);
    isSubagent = !ctx.hasUI && [...sessions].some((other) => other !== pi);
    sessions.add(pi);
  });
  pi.on("session_shutdown", () => void sessions.delete(pi));
  return () => !isSubagent && !startedByAgent(process.env);
}
