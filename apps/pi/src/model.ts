// Pi's default model, through `pi -p`, for the command. Inside Pi, the extension calls the selected model itself.
import { type Env, WaymarkError } from "@x/core";
import type { Completion, LentModel } from "@x/harness";
import { INSTRUCTIONS, jsonLines, lendModel } from "@x/host-kit";
import type { Message } from "./host.ts";
import { pi } from "./install/program.ts";
import { completionOf } from "./messages.ts";

// Extensions stay on, since one of them may supply the model.
const ARGS = [
  ...["-p", "--mode", "json", "--system-prompt", INSTRUCTIONS, "--thinking", "low"],
  ...["--no-session", "--no-tools", "--no-mcp", "--no-skills", "--no-context-files"],
];

function read(stdout: string): Completion {
  const ends = jsonLines<{ type: string; message?: Message }>(stdout).filter(({ type }) => type === "message_end");
  const reply = ends.findLast(({ message }) => message?.role === "assistant")?.message;
  if (!reply)
    throw new WaymarkError("unavailable", "Pi printed no answer.", { hint: "Check that `pi -p hello` works." });
  return completionOf(reply);
}

export function piModel(env: Env): LentModel | undefined {
  return lendModel({ host: "pi", program: pi, args: () => ARGS, read }, env);
}
