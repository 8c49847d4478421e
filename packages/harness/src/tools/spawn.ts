import * as z from "zod/mini";
import { spawnChildren } from "../features/task/spawn.ts";
import { tool } from "./tool.ts";

export const spawn = tool({
  name: "waymark_spawn",
  description:
    "Give noisy side work to parallel child agents. Each has its task, the user's requests and the notebook. Waits for their short results.",
  brief: "{tasks[]}: give noisy side work to child agents",
  synonyms: { tasks: ["prompts"] },
  needs: ["notebook"],
  uses: ["libraries", "task", "taskMessages", "attempt", "host", "state", "notebook", "isReadOnly"],
  openWorld: true,
  input: () => ({ tasks: z.array(z.string()) }),
  async run({ tasks }, caller, { signal, onProgress }) {
    const { renderChildResults } = await import("@x/handoff");
    const rows: string[] = [];
    const results = await spawnChildren(caller, tasks, {
      signal,
      onProgress({ index, label, status, activity }) {
        rows[index] = `${label}: ${status}${status === "running" && activity ? `, ${activity}` : ""}`;
        onProgress?.(rows.filter(Boolean).join("\n"));
      },
    });
    const sum = (key: "input" | "output"): number => results.reduce((all, { usage }) => all + (usage?.[key] ?? 0), 0);
    return {
      text: renderChildResults(results),
      isError: results.every(({ status }) => status !== "done"),
      usage: { input: sum("input"), output: sum("output") },
    };
  },
});
