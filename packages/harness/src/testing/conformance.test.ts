import { readFileSync } from "node:fs";
import { describeConformance, scratchProject, stepFor, writeFiles } from "@x/test-fixtures";
import { onTestFinished } from "vitest";
import { createHarness } from "../index.ts";
import { testAgent } from "./index.ts";

const spell = {
  shell: (command) => ({ name: "waymark_run", args: { command } }),
  tool: (name, args) => ({ name: `waymark_${name}`, args }),
  read: (path) => ({ name: "read_file", args: { path } }),
  write: (path) => ({ name: "write_file", args: { path } }),
  stamp: (where) => ({ name: "stamp", args: { where } }),
};
const own = (name, run) => ({ name, description: name, parameters: { type: "object", properties: {} }, run });
const tools = [
  own("read_file", ({ path }) => readFileSync(path, "utf8")),
  own("write_file", ({ path }) => writeFiles("/", { [path]: "x" })),
  own("stamp", ({ where }) => writeFiles("/", { [where]: "x" })),
];
const textOf = (messages) => messages.map(({ text }) => text).join("\n");

function converse(conversation) {
  const requests = [];
  const script = [];
  const shown = [];
  const agent = testAgent(conversation, async ({ system, tools, messages }) => {
    requests.push(structuredClone([tools, system, ...messages]));
    const latest = textOf(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
    shown.push(shown.length === 0 ? `${system}\n${textOf(messages)}` : latest);
    return script.length > 0 ? stepFor(script.shift(), spell)({ latest }) : { text: "Done." };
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
      return converse(harness.conversation({ id: crypto.randomUUID(), tools }));
    }
    return { project, start };
  },
});
