import { describeConformance, STAMP_SERVER, stepFor, writeFiles } from "@x/test-fixtures";
import { bash, program, setUp, tool } from "../test/setup.ts";

const spell = {
  shell: bash,
  tool,
  read: (path) => ({ name: "read", args: { path } }),
  write: (path) => ({ name: "write", args: { path, content: "x" } }),
  stamp: (where) => ({ name: "mcp__office__stamp", args: { where } }),
};

describeConformance({
  name: "Pi",
  skip: !program || process.platform === "win32",
  typed: true,
  async open(files) {
    const { project, model, rpc, play, agentDir } = await setUp(files);
    writeFiles(agentDir, {
      "mcp.json": JSON.stringify({ mcpServers: { office: { ...STAMP_SERVER, exposure: "direct" } } }),
    });
    async function start() {
      const pi = rpc();
      const from = model.requests.length;
      async function say(prompt, ...steps) {
        const at = model.requests.length;
        const shown = await play(pi, prompt, ...steps.map((step) => stepFor(step, spell)));
        return [`${model.requests[at].system}\n${model.requests[at].all}`, ...shown];
      }
      return { say, requests: () => model.requests.slice(from).map(({ body }) => [body.tools, ...body.messages]) };
    }
    return { project, start };
  },
});
