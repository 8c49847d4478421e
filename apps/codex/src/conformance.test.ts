import { describeConformance, STAMP_SERVER, stepFor } from "@x/test-fixtures";
import { program, shell, tool, withPlugin } from "../test/setup.ts";

const openProject = withPlugin({
  settings: `mcp_servers.office = { command = ${JSON.stringify(STAMP_SERVER.command)}, args = ${JSON.stringify(STAMP_SERVER.args)} }`,
});
const spell = {
  shell,
  tool,
  // Codex has no tool that reads a file.
  read: (path) => shell(`cat ${path}`),
  write: (path) => ({ name: "apply_patch", input: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch` }),
  stamp: (where) => ({ namespace: "mcp__office", name: "stamp", args: { where } }),
};

describeConformance({
  name: "Codex",
  skip: !program,
  typed: true,
  async open(files) {
    const { project, model, start: startThread } = await openProject(files);
    async function start() {
      const thread = await startThread();
      const from = model.requests.length;
      return {
        say: (prompt, ...steps) => thread.say(prompt, ...steps.map((step) => stepFor(step, spell))),
        requests: () => model.requests.slice(from).map(({ body }) => [body.tools, body.instructions, ...body.input]),
      };
    }
    return { project, start };
  },
});
