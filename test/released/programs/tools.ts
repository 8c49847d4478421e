import assert from "node:assert/strict";
import { createHarness } from "@x/harness";
import { makeProject } from "./project.js";
import { TOOL_CALLS, type ToolCall } from "./tool-calls.js";

const { cwd, home, env } = makeProject();
const harness = createHarness({ cwd, home, env });
const conversation = harness.conversation({ id: "c1", runChild: async () => ({ text: "Three carts." }) });
const calls: ToolCall[] = [
  ...TOOL_CALLS,
  ["waymark_spawn", { tasks: ["Count the carts."] }, /Three carts\./],
  ["waymark_handoff", { brief: "Go on with [[plan]]." }, /\w/],
];
const offered = conversation.tools.map(({ name }) => name);
for (const [name, args, holds] of calls) {
  assert.ok(offered.includes(name), `${name} is not offered.`);
  const { text, isError } = await conversation.call(name, args);
  assert.match(text, holds, `${name} ${JSON.stringify(args)} answered: ${text}`);
  if (name !== "waymark_run") assert.equal(isError, false, text);
}
assert.equal((await conversation.call("waymark_nav", { action: "juggle" })).isError, true);
assert.equal((await conversation.call("waymark_juggle", {})).isError, true);

const next = harness.conversation({ id: "c2" });
assert.match((await next.call("waymark_handoff", { resume: "latest" })).text, /Go on with/);
await harness.close();
