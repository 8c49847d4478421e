import type { Engine } from "./engine.ts";
import { argv, env } from "./program.mjs";
import type { Answers } from "./protocol.ts";

const TIMEOUT_MS = 120_000;

/** Asks the hook's program. */
export async function ask<Name extends keyof Answers>(
  $: Engine,
  name: Name,
  fields: object = {},
): Promise<Answers[Name]> {
  const where = { session_id: await $.session.id(), cwd: await $.session.cwd() };
  const stdin = JSON.stringify({ ...where, ...fields, hook_event_name: name });
  const { exitCode, stdout, stderr } = await $.process.run([...argv, name], { stdin, env, timeoutMs: TIMEOUT_MS });
  if (exitCode !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
