import { describeConformance, stepFor } from "@x/test-fixtures";
import { bash, program, setUp, tool } from "../test/setup.ts";

const spell = (call) => (call.shell ? bash(call.shell) : tool(call.tool, call.args));

describeConformance({
  name: "Pi",
  skip: !program || process.platform === "win32",
  typed: true,
  async open(files) {
    const { project, model, rpc, play } = await setUp(files);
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
