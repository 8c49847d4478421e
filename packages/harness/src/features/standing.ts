// The standing prompt: the policy, and the memory that every conversation is given.
import { findHost } from "@x/core/hosts";
import type { Policy } from "@x/policy";
import { type Agent, perAgent } from "../conversation/agent.ts";

const OVERLAP =
  "Calls sent together run at the same time, so never send an edit with a command that must follow or precede it.";

const loaded = perAgent<{ policy?: Promise<Policy> }>(() => ({}));

/** The policy, in the words that fit these tools. It is read once, so that it cannot change during a conversation. */
export function policyOf(
  agent: Pick<Agent, "libraries" | "state">,
  tools: readonly string[],
  lean = false,
): Promise<Policy> {
  const { settingsFrom, options } = agent.libraries;
  const kept = loaded(agent);
  kept.policy ??= import("@x/policy/text").then(({ loadPolicy, policyDirs }) =>
    loadPolicy({
      dirs: policyDirs(settingsFrom),
      assets: options.assets,
      tools,
      lean,
      command: options.command ?? false,
    }),
  );
  return kept.policy;
}

export async function standingPrompt(
  agent: Pick<Agent, "libraries" | "state" | "notify" | "attempt">,
  tools: readonly string[],
  lean: boolean,
): Promise<string> {
  const { libraries } = agent;
  async function policy(): Promise<string> {
    const { standing, problems } = await policyOf(agent, tools, lean);
    for (const problem of problems) agent.notify(problem);
    const lines = findHost(libraries.options.host)?.overlapsCalls ? [OVERLAP, standing.trim()] : [standing.trim()];
    return `<waymark-policy>\n${lines.join("\n")}\n</waymark-policy>`;
  }
  async function memory(): Promise<string> {
    const store = await libraries.memory();
    const { text, items } = await store.context();
    agent.state.set({ standing: items.map(({ id }) => id) });
    return text;
  }
  const parts = [
    libraries.has("policy") && (await agent.attempt(policy)),
    libraries.has("memory") && (await agent.attempt(memory)),
  ];
  return parts.filter(Boolean).join("\n\n");
}
