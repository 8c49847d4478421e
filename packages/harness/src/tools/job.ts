import { WaymarkError } from "@x/core";
import { startJob } from "../features/output/commands.ts";
import { ownCapture } from "../features/output/reading.ts";
import { type Caller, maybe, type ToolResult, tool } from "./tool.ts";

export function jobStarted(id: string): Partial<ToolResult> {
  return { text: `RUNNING · capture ${id}. waymark_output with this id and wait gives its output.`, capture: id };
}

export async function cancelJob(caller: Pick<Caller, "libraries" | "state">, id: string): Promise<string> {
  const { renderCapture } = await import("@x/ctx-store");
  const captures = await caller.libraries.captures();
  return renderCapture(await captures.cancel(ownCapture(caller, id)), caller.libraries.clock());
}

/** For a host whose own shell runs every other command. */
export const job = tool({
  name: "waymark_job",
  description: "Start a shell command in the background, such as a server, or cancel one. waymark_output watches it.",
  brief: "{command} or {cancel: id}: run in the background, in place of &",
  synonyms: { command: ["cmd", "start"], cancel: ["id", "stop"] },
  needs: ["output"],
  uses: ["id", "task", "libraries", "host", "state", "isReadOnly", "notify", "attempt", "taskMessages"],
  openWorld: true,
  input: () => ({ command: maybe.text(), cancel: maybe.text("Capture id") }),
  async run({ command, cancel }, caller) {
    if (cancel) return cancelJob(caller, cancel);
    if (!command) throw new WaymarkError("usage", "Give a command to start, or a capture id to cancel.");
    return jobStarted(await startJob(caller, { command }));
  },
});
