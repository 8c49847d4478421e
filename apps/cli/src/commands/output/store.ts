import { isatty } from "node:tty";
import { type CaptureStore, createCaptureStore } from "@x/ctx-store";
import type { Call } from "../../framework/command.ts";
import { joinsOf } from "../joins.ts";

type Caller = Pick<Call, "workspace" | "env" | "config">;

/** How much output the calling agent's host shows by itself. A person at a terminal has no context to save. */
export function hostCapOf({ env }: Caller): number | undefined {
  if (isatty(1)) return undefined;
  return env.CODEX_THREAD_ID ? 40_000 : env.PI_CODING_AGENT ? 51_200 : 30_000;
}

/** The captures of the caller's repository, under the user's settings. */
export async function openStore(call: Caller, { saves = true } = {}): Promise<CaptureStore> {
  return createCaptureStore({
    ...(await call.config()).run,
    workspace: call.workspace,
    lessonFor: async (fix) => (await joinsOf(call)).lessonFor(fix),
    hostCap: saves ? hostCapOf(call) : undefined,
  });
}
