import type { Observed } from "@x/handoff";
import type { Wiring } from "../libraries.ts";

const STATUS = { pass: "passed", fail: "failed", unknown: "unknown", running: "unknown" } as const;

/** What a handoff says beside its brief: changed files, each check's last result, and running jobs. */
export async function observe(wiring: Wiring): Promise<Observed> {
  const { changedFiles } = await import("@x/handoff");
  const recap = wiring.has("output") ? await (await wiring.captures()).recap() : undefined;
  return {
    changedFiles: changedFiles(wiring.workspace.root),
    checks: recap?.checks.toReversed().map(({ capture, editedSince }) => ({
      command: capture.command,
      status: STATUS[capture.verdict],
      capture: capture.id,
      predatesEdit: Boolean(editedSince?.length),
    })),
    jobs: recap?.running.map(({ command, id }) => ({ command, capture: id })),
  };
}
