// What an application has before it adds Waymark: a shell, and a way to reach a model. Here the model is scripted.
import { spawnSync } from "node:child_process";
import { scriptedFetch, scriptedModel } from "waymark/testing";

export const question = "Why does failing-suite.mjs fail?";

export function shell({ command }) {
  const { stdout, stderr, status } = spawnSync(command, { shell: true, encoding: "utf8", cwd: import.meta.dirname });
  return { stdout, stderr, exitCode: status };
}

// The agent asks for a child, which runs the suite and reports to it.
const model = scriptedModel([
  { name: "waymark", args: { tool: "spawn", args: { tasks: ["Run the suite, and report what fails."] } } },
  { name: "bash", args: { command: "node --test failing-suite.mjs" } },
  ({ messages }) => `The child was shown:\n${messages.at(-1).text}`,
  ({ messages }) => messages.at(-1).text,
]);

/** Give a provider your own key, and no `fetch`, to ask a real model. */
export const provider = { apiKey: "scripted", fetch: scriptedFetch(model) };
