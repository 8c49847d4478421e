import { describeConformance, stepFor } from "@x/test-fixtures";
import { program, shell, tool, withPlugin } from "../test/setup.ts";

const openProject = withPlugin();
const spell = (call) => (call.shell ? shell(call.shell) : tool(call.tool, call.args));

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
