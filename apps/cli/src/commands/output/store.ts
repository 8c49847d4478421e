import { isatty } from "node:tty";
import { hostOf, USUAL_OUTPUT_CAP } from "@x/core/hosts";
import type { CaptureStore } from "@x/ctx-store";
import type { Call } from "../../framework/command.ts";

type Caller = Pick<Call, "env" | "libraries">;

/** How much output the calling agent's host shows by itself. A person at a terminal has no context to save. */
export function hostCapOf({ env }: Caller): number | undefined {
  if (isatty(1)) return undefined;
  return hostOf(env)?.outputCap ?? USUAL_OUTPUT_CAP;
}

/** The captures of the caller's repository, under the user's settings. */
export function openStore(call: Caller, { saves = true } = {}): Promise<CaptureStore> {
  return call.libraries.captures({ hostCap: saves ? hostCapOf(call) : undefined });
}
