import { describeConformance, stepFor } from "@x/test-fixtures";
import { bash, partsOf, program, tool, withPlugin } from "../test/setup.ts";

const openProject = withPlugin();
const spell = (call) => (call.shell ? bash(call.shell) : tool(call.tool, call.args));

describeConformance({
  name: "Claude Code",
  skip: !program,
  // A script's prompt is no person's. terminal.test.ts types.
  typed: false,
  async open(files) {
    const { project, model, start: startSession } = await openProject(files);
    async function start() {
      const session = startSession();
      const from = model.requests.length;
      return {
        say: (prompt, ...steps) => session.say(prompt, ...steps.map((step) => stepFor(step, spell))),
        requests: () => model.requests.slice(from).map(partsOf),
      };
    }
    return { project, start };
  },
});
