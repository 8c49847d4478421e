// Learning takes minutes and a hook has seconds, so it runs as a process of its own that may outlive the host.
import { dirname, join } from "node:path";
import type { LentModel } from "@x/harness";
import type { HookCall } from "./hook-host.ts";

/** Starts `waymark memory learn`, if that is due and a person is at the host. It never throws. */
export async function startLearner(
  { harness, note, env }: HookCall,
  model: Pick<LentModel, "host" | "gapMs">,
  when: "now" | "idle",
): Promise<void> {
  if (!note?.attended || !(await harness.learning.isDue(model).catch(() => false))) return;
  if (when === "idle" && !note.transcript) return;
  const { spawn } = await import("node:child_process");
  // In a plugin, the command lies beside every program that handles hooks.
  const command = join(dirname(process.argv[1] ?? ""), "waymark.cjs");
  const waits = when === "idle" ? [`--after-idle=${note.transcript}`] : [];
  const args = [command, "memory", "learn", model.host, ...waits];
  const how = { cwd: harness.workspace.cwd, env, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(process.execPath, args, how)
    .on("error", () => {})
    .unref();
}
