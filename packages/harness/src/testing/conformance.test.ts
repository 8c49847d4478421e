import { describeConformance, scratchProject, stepFor } from "@x/test-fixtures";
import { onTestFinished } from "vitest";
import { createHarness } from "../index.ts";
import { testAgent } from "./index.ts";

const spell = (call) =>
  call.shell
    ? { name: "waymark_run", args: { command: call.shell } }
    : { name: `waymark_${call.tool}`, args: call.args };
const textOf = (messages) => messages.map(({ text }) => text).join("\n");

function converse(conversation) {
  const requests = [];
  const script = [];
  const shown = [];
  const agent = testAgent(conversation, async ({ system, tools, messages }) => {
    requests.push(structuredClone([tools, system, ...messages]));
    const latest = textOf(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
    shown.push(shown.length === 0 ? `${system}\n${textOf(messages)}` : latest);
    return script.length > 0 ? { calls: [stepFor(script.shift(), spell)({ latest })] } : { text: "Done." };
  });
  async function say(prompt, ...steps) {
    script.push(...steps);
    await agent.prompt(prompt);
    return shown.splice(0);
  }
  return { say, requests: () => requests };
}

describeConformance({
  name: "A custom agent",
  skip: process.platform === "win32",
  typed: true,
  async open(files) {
    const project = scratchProject(files);
    async function start() {
      const harness = createHarness({ cwd: project.dir, home: project.home });
      onTestFinished(harness.close);
      return converse(harness.conversation({ id: crypto.randomUUID() }));
    }
    return { project, start };
  },
});
