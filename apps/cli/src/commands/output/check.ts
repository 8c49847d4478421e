import type { Command } from "../../framework/command.ts";
import run from "./run.ts";

export default {
  ...run,
  summary: "Run a command and print one line if it passes. It is `run --check`.",
  example: "waymark check -- npm test",
  run: (call) => run.run({ ...call, flags: { ...call.flags, check: true } }),
} satisfies Command;
