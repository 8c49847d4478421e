import { describeConformance, STAMP_SERVER, stepFor } from "@x/test-fixtures";
import { bash, partsOf, program, tool, withPlugin } from "../test/setup.ts";
import { SERVER } from "./places.ts";

const openProject = withPlugin();
const spell = {
  shell: bash,
  tool,
  read: (file_path) => ({ name: "Read", args: { file_path } }),
  write: (file_path) => ({ name: "Write", args: { file_path, content: "x" } }),
  stamp: (where) => ({ name: "mcp__office__stamp", args: { where } }),
};
const settings = { permissions: { allow: ["Bash", "Write", "mcp__office", SERVER] } };

describeConformance({
  name: "Claude Code",
  skip: !program,
  // A script's prompt is no person's. terminal.test.ts types.
  typed: false,
  async open(files) {
    const { project, model, start: startSession } = await openProject(files, { settings });
    async function start() {
      const session = startSession("--mcp-config", JSON.stringify({ mcpServers: { office: STAMP_SERVER } }));
      const from = model.requests.length;
      return {
        say: (prompt, ...steps) => session.say(prompt, ...steps.map((step) => stepFor(step, spell))),
        requests: () => model.requests.slice(from).map(partsOf),
      };
    }
    return { project, start };
  },
});
