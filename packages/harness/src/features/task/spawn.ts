import { clip, fitText, oneLine, WaymarkError } from "@x/core/internal";
import type { ChildResult, Spawner, SpawnOptions } from "@x/handoff";
import { type Agent, perAgent } from "../../conversation/agent.ts";
import { requestsBlock } from "./requests.ts";

type Parent = Pick<
  Agent,
  "libraries" | "task" | "taskMessages" | "attempt" | "host" | "state" | "notebook" | "isReadOnly"
>;

const REPORTS = "child-reports";
const REPORTS_BYTES = 12 << 10;

/** One spawner for each conversation, so that its limit holds over calls made side by side. */
const spawnerOf = perAgent<{ spawner?: Promise<Spawner> }>(() => ({}));

async function openSpawner(agent: Parent): Promise<Spawner> {
  const { runChild } = agent.host;
  if (!runChild) throw new WaymarkError("unavailable", "This host cannot run child agents.");
  const { createSpawner } = await import("@x/handoff");
  const { handoff = {} } = await agent.libraries.config();
  const readOnlyAtFirst = await agent.isReadOnly();
  return createSpawner({
    runChild,
    notebook: await agent.notebook(),
    readOnly: () => agent.state.readOnly() ?? readOnlyAtFirst,
    maxChildren: handoff.maxChildren,
    timeoutMs: handoff.childTimeoutSeconds && handoff.childTimeoutSeconds * 1000,
  });
}

/** What binds the parent binds its children: the user's own words, and the rules in force. */
async function backgroundOf(agent: Parent): Promise<string> {
  async function rules(): Promise<string> {
    const memory = await agent.libraries.memory();
    const { text } = await memory.context();
    return text;
  }
  const lead = "This is the parent's work, of which yours is one part. Its constraints bind you too.\n";
  const parts = [
    await agent.attempt(() => requestsBlock(agent, lead)),
    !agent.host.startsChildren && agent.libraries.has("memory") && (await agent.attempt(rules)),
  ];
  return parts.filter(Boolean).join("\n");
}

/** A report cannot be made again as a command's output can, so the newest outlive a cut in the notebook. */
async function keepReports(agent: Parent, tasks: readonly string[], results: readonly ChildResult[]): Promise<void> {
  const reports = results.flatMap(({ status, text }, at) =>
    status === "done" ? [`## ${clip(oneLine(tasks[at] ?? ""), 160)}\n${text}`] : [],
  );
  if (reports.length === 0) return;
  const book = await agent.notebook();
  const earlier = book.pages().find(({ name }) => name === REPORTS)?.text ?? [];
  book.write(REPORTS, fitText(reports.concat(earlier).join("\n"), REPORTS_BYTES, "the rest was not kept"));
}

export async function spawnChildren(
  agent: Parent,
  tasks: readonly string[],
  how: SpawnOptions,
): Promise<ChildResult[]> {
  const kept = spawnerOf(agent);
  kept.spawner ??= openSpawner(agent);
  const spawner = await kept.spawner;
  const prompts = tasks.map((prompt) => ({ prompt }));
  const results = await spawner.spawn(prompts, { ...how, background: await backgroundOf(agent) });
  await agent.attempt(() => keepReports(agent, tasks, results));
  return results;
}
