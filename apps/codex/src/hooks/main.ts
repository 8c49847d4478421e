// The hook's process: one event on stdin, and at most one reply on stdout.
import { readFileSync } from "node:fs";
import { describeError } from "@x/core";
import { parseEvent } from "./event.ts";
import { handle } from "./handle.ts";

async function main(): Promise<void> {
  const reply = await handle(parseEvent(readFileSync(0, "utf8")), process.env);
  if (reply) process.stdout.write(`${JSON.stringify(reply)}\n`);
}

// On exit code 1 Codex reports the failure and goes on, though without a call that we were to check. 2 would stop a turn.
main().catch((error) => {
  process.stderr.write(`waymark: ${describeError(error)}\n`);
  process.exitCode = 1;
});
