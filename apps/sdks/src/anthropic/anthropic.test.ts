import Anthropic from "@anthropic-ai/sdk";
import { scriptedFetch, scriptedModel } from "@x/harness/testing";
import { expect, it, onTestFinished } from "vitest";
import { scratch } from "../../test/service.ts";
import { withWaymark } from "./index.ts";

const PARAMS = { model: "m", max_tokens: 99, tools: [], messages: [{ role: "user", content: "Go." }] };

function setUp(fetch, options) {
  const made = withWaymark(new Anthropic({ apiKey: "none", fetch }), { ...scratch().place, ...options });
  onTestFinished(made.waymark.close);
  return made;
}

it.each([
  ["addTools", (runner, tool) => runner.addTools(tool)],
  ["setMessagesParams", (runner, tool) => runner.setMessagesParams((params) => ({ ...params, tools: [tool] }))],
])("guards a tool that comes through %s", async (_name, give) => {
  const model = scriptedModel([{ name: "write_file", args: { path: "a.txt" } }, "Done."]);
  const runner = setUp(scriptedFetch(model), { readOnly: true }).toolRunner(PARAMS);
  const ran = [];
  const run = (args) => String(ran.push(args));
  give(runner, { name: "write_file", input_schema: { type: "object" }, parse: (args) => args, run });
  await runner;
  expect(ran).toEqual([]);
  expect(runner.params.messages.at(-2).content).toMatchObject([
    { is_error: true, content: expect.stringMatching(/read-only/i) },
  ]);
});

it.each([
  ["a stream's last count", true, /("message_delta".*"input_tokens":)100/, "$19000", 9000],
  [
    "a compaction",
    false,
    /"usage":\{/,
    '$&"iterations":[{"type":"compaction","input_tokens":9000,"output_tokens":0}],',
    9100,
  ],
])("counts %s", async (_name, stream, pattern, replacement, input) => {
  const scripted = scriptedFetch(scriptedModel([{ text: "Done.", usage: { input: 100, output: 1 } }]));
  async function fetch(...args) {
    const response = await scripted(...args);
    return new Response((await response.text()).replace(pattern, replacement), response);
  }
  const { toolRunner, waymark } = setUp(fetch);
  await toolRunner({ ...PARAMS, stream });
  expect(waymark.loop.usage).toEqual({ input, output: 1 });
});
