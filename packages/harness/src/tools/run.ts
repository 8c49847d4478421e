import { formatBytes, WaymarkError } from "@x/core/internal";
import type { Progress } from "@x/ctx-store";
import { inspectCall } from "../features/gate/inspect.ts";
import { runCommand, startJob } from "../features/output/commands.ts";
import { remind } from "../features/reminders.ts";
import { cancelJob, jobStarted } from "./job.ts";
import { maybe, tool } from "./tool.ts";

function describeProgress({ seconds, bytes, latest }: Progress): string {
  return `${seconds.toFixed(0)}s, ${formatBytes(bytes)}: ${latest}`;
}

export const run = tool({
  name: "waymark_run",
  description:
    "Run a Bash command and keep all its output. Long logs come back as a digest with the cause and a capture id.",
  brief: "{command, background?, cancel?}: a Bash command or job",
  synonyms: {
    command: ["cmd", "script"],
    cwd: ["workdir", "dir", "directory"],
    timeout: ["timeoutSeconds"],
    cancel: ["id", "stop"],
    intent: ["description"],
  },
  showsFiles: true,
  needs: ["run"],
  uses: ["id", "task", "libraries", "host", "state", "isReadOnly", "notify", "attempt", "charge", "taskMessages"],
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
    const { renderAnswer } = await import("@x/ctx-store");
    if (cancel) return cancelJob(caller, cancel);
    if (!command) throw new WaymarkError("usage", "Give a command to run, or a capture id to cancel.");
    const request = { ...rest, command, timeoutSeconds: timeout };
    if (background) return jobStarted(await startJob(caller, request));
    const report = onProgress && ((progress: Progress) => onProgress(describeProgress(progress)));
    const result = await runCommand(caller, request, { signal, onProgress: report });
    const answer = renderAnswer(result);
    const error = result.exitCode ? answer : undefined;
    const inspected = await inspectCall(caller, { id: "", kind: "shell", command, cwd: rest.cwd });
    const reminders = await caller.attempt(() => remind(caller, inspected, { error }));
    return { text: [answer, reminders].filter(Boolean).join("\n"), capture: result.id ?? undefined };
  },
});
