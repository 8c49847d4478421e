import { describeError, readStdinBytes } from "@x/core/internal";
import { createHarness, type Harness } from "@x/harness";
import { answer, MAX_EVENT_BYTES } from "./answer.ts";
import type { HookEvent } from "./event.ts";
import type { HookHost } from "./hook-host.ts";

/** Is the hook's own process: one event on stdin, and at most one reply on stdout. */
export async function runHook<Event extends HookEvent>(host: HookHost<Event>): Promise<void> {
  let harness: Harness | undefined;
  try {
    const reply = await answer(host, readStdinBytes(MAX_EVENT_BYTES).toString(), process.env, (options) => {
      harness = createHarness({ ...options, ownProcess: true });
      return harness;
    });
    if (reply) process.stdout.write(reply);
  } catch (error) {
    process.stderr.write(`waymark: ${describeError(error)}\n`);
    // On 1 a host reports the failure and goes on, though without a call that we were to check. 2 would stop the turn.
    process.exitCode = 1;
  }
  await harness?.close();
}
