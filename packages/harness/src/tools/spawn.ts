import { WaymarkError } from "@x/core";
import type { Spawner } from "@x/handoff";
import * as z from "zod/mini";
import type { Session } from "../lifecycle/session.ts";
import { tool } from "./tool.ts";

async function openSpawner(session: Session): Promise<Spawner> {
  const { runChild } = session.options;
  if (!runChild) throw new WaymarkError("unavailable", "This host cannot run child agents.");
  const { maxChildren, childTimeoutSeconds } = (await session.wiring.config()).handoff ?? {};
  const byDefault = await session.isReadOnly();
  return (await import("@x/handoff")).createSpawner({
    runChild,
    notebook: await session.notebook(),
    readOnly: () => session.state().readOnly ?? byDefault,
    maxChildren,
    timeoutMs: childTimeoutSeconds && childTimeoutSeconds * 1000,
  });
}

export const spawn = tool({
  name: "waymark_spawn",
  description:
    "Give noisy side work to parallel child agents. Each has only its task and the notebook, and returns a short result.",
  needs: ["notebook"],
  openWorld: true,
  input: () => ({ tasks: z.array(z.string()) }),
  async run({ tasks }, session, { signal, onProgress }) {
    // One spawner for the conversation, so that its limit holds over calls made side by side.
    session.live.spawner ??= openSpawner(session);
    const rows: string[] = [];
    const results = await (await session.live.spawner).spawn(
      tasks.map((prompt) => ({ prompt })),
      {
        signal,
        onProgress({ index, label, status, activity }) {
          rows[index] = `${label}: ${status}${status === "running" && activity ? `, ${activity}` : ""}`;
          onProgress?.(rows.filter(Boolean).join("\n"));
        },
      },
    );
    const sum = (key: "input" | "output"): number => results.reduce((all, { usage }) => all + (usage?.[key] ?? 0), 0);
    return {
      text: (await import("@x/handoff")).renderChildResults(results),
      isError: results.every(({ status }) => status !== "done"),
      usage: { input: sum("input"), output: sum("output") },
    };
  },
});
