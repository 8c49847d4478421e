import { formatBytes, WaymarkError } from "@x/core";
import type { Progress } from "@x/ctx-store";
import { runCommand, startJob } from "../features/output/commands.ts";
import { filesRead, remind } from "../features/reminders.ts";
import { maybe, tool } from "./tool.ts";

function describeProgress({ seconds, bytes, latest }: Progress): string {
  return `${seconds.toFixed(0)}s, ${formatBytes(bytes)}: ${latest}`;
}

export const run = tool({
  name: "waymark_run",
  description:
    "Run a shell command and keep all its output. Long logs come back as a digest with the cause and a capture id.",
  needs: ["run"],
  uses: ["id", "task", "libraries", "host", "state", "isReadOnly", "notify", "attempt", "charge"],
  openWorld: true,
  input: () => ({
    command: maybe.text(),
    cwd: maybe.text(),
    intent: maybe.text(),
    interest: maybe.text("Regex for lines you must see"),
    check: maybe.flag("One line if it passes"),
    full: maybe.flag("Not only changes on a rerun"),
    timeout: maybe.number("Seconds"),
    background: maybe.flag(),
    cancel: maybe.text("Capture id to stop"),
  }),
  async run({ command, cancel, background, timeout, ...rest }, caller, { signal, onProgress }) {
    const { libraries } = caller;
    const { renderAnswer, renderCapture } = await import("@x/ctx-store");
    if (cancel) {
      const captures = await libraries.captures();
      return renderCapture(await captures.cancel(cancel), libraries.clock());
    }
    if (!command) throw new WaymarkError("usage", "Give a command to run, or a capture id to cancel.");
    const request = { ...rest, command, timeoutSeconds: timeout };
    if (background) {
      const { id } = await startJob(caller, request);
      return { text: `RUNNING · capture ${id}. waymark_output with this id and wait gives its output.`, capture: id };
    }
    const report = onProgress && ((progress: Progress) => onProgress(describeProgress(progress)));
    const result = await runCommand(caller, request, { signal, onProgress: report });
    const reminders = await caller.attempt(async () => remind(caller, await filesRead(libraries, command, rest.cwd)));
    return { text: [renderAnswer(result), reminders].filter(Boolean).join("\n"), capture: result.id ?? undefined };
  },
});
