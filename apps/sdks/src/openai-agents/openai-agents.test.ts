import { Agent, applyPatchTool, OpenAIResponsesModel, Runner, RunState, shellTool, tool, Usage } from "@openai/agents";
import { scriptedFetch, scriptedModel } from "@x/harness/testing";
import OpenAI from "openai";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { LONG_LOG, NOTES } from "../../test/scripts.ts";
import { gateway, IDLE, READ, scratch, textOf } from "../../test/service.ts";
import { withWaymark } from "./index.ts";

const toolOf = (name, execute, more) => tool({ name, description: name, parameters: z.object({}), execute, ...more });

/** The model is known only to the runner's provider. */
function setUp(steps, settings) {
  const scripted = scriptedModel(steps);
  const model = new OpenAIResponsesModel(new OpenAI({ apiKey: "none", fetch: scriptedFetch(scripted) }), "m");
  const runner = new Runner({ modelProvider: { getModel: () => model }, tracingDisabled: true, ...settings });
  function run(original, input, options, context) {
    const { agent, callModelInputFilter, waymark } = withWaymark(original, options);
    onTestFinished(waymark.close);
    return runner.run(agent, input, { callModelInputFilter, context });
  }
  return { run, runner, requests: scripted.requests, place: scratch().place };
}

it("stays read-only in an agent that is handed over to", async () => {
  const written = [];
  const coder = new Agent({ name: "Coder", tools: [toolOf("write_file", () => written.push("a.txt"))] });
  const { run, place } = setUp([{ name: "transfer_to_Coder" }, { name: "write_file" }, "Done."]);
  const result = await run(new Agent({ name: "Triage", handoffs: [coder] }), "Go.", { ...place, readOnly: true });
  expect([result.lastAgent.name, written]).toEqual(["Coder", []]);
  expect(result.toolInputGuardrailResults).toMatchObject([{ output: { outputInfo: { refused: true } } }]);
});

it("edits no result before reasoning when only the runner names the model", async () => {
  const steps = [READ, ...IDLE].map((call) => ({ calls: [call], thinking: "Let me see." }));
  const { run, place, requests } = setUp([...steps, "Done."], { model: "claude-opus-5-5" });
  const tools = [toolOf("read_file", () => NOTES), toolOf("clock", () => "noon")];
  await run(new Agent({ name: "Coder", tools }), "Go.", { ...place, window: 3000 });
  expect(textOf(requests.at(-1))).toContain(NOTES);
});

it("counts the tokens of a run that another process resumes after an approval", async () => {
  const usage = (input) => ({ input, output: 1 });
  const { run, runner, place } = setUp([
    { calls: [{ name: "refund" }], usage: usage(100) },
    { text: "Done.", usage: usage(30) },
  ]);
  const coder = new Agent({ name: "Coder", tools: [toolOf("refund", () => "Refunded.", { needsApproval: true })] });
  const stopped = await run(coder, "Go.", place);
  const { agent, callModelInputFilter, waymark } = withWaymark(coder, place);
  const state = await RunState.fromString(agent, stopped.state.toString());
  state.approve(state.getInterruptions()[0]);
  await runner.run(agent, state, { callModelInputFilter });
  await waymark.close();
  expect(waymark.loop.usage).toEqual(usage(30));
});

it("runs a child with the app's provider and context, and tells the parent why it failed", async () => {
  const contexts = [];
  const tools = [
    toolOf("lookup", (_args, { context }) => contexts.push(context)),
    toolOf("refund", () => "Refunded.", { needsApproval: true }),
  ];
  const coder = new Agent({ name: "Coder", model: "private-model", tools });
  const spawn = gateway("spawn", { tasks: ["Refund order 7"] });
  const { run, place, requests } = setUp([spawn, { name: "lookup" }, { name: "refund" }, "Done."]);
  async function runChild({ prompt, options, context: { runContext } }) {
    const { interruptions, finalOutput } = await run(coder, prompt, options, runContext.context);
    if (interruptions.length > 0) throw new Error(`${interruptions[0].name} needs a person's approval.`);
    return { text: finalOutput };
  }
  await run(coder, "Go.", { ...place, runChild }, { user: "u1" });
  expect(contexts).toEqual([{ user: "u1" }]);
  expect(requests.at(-1).messages.at(-1).text).toMatch(/failed[\s\S]*refund needs a person's approval/);
});

it("guards the SDK's own shell and editor and an MCP server's tools, and digests the shell's log", async () => {
  const ran = [];
  const note = (what, result) => ran.push(what) && result;
  const failure = { output: [{ stdout: LONG_LOG, stderr: "", outcome: { type: "exit", exitCode: 1 } }] };
  const shell = shellTool({ shell: { run: async ({ commands }) => note(commands[0], failure) } });
  const editor = applyPatchTool({ editor: { deleteFile: async ({ path }) => note(path, { status: "completed" }) } });
  const inputSchema = { type: "object", properties: {} };
  const server = {
    name: "orders",
    listTools: async () => [
      { name: "peek", inputSchema, annotations: { readOnlyHint: true } },
      { name: "stamp", inputSchema },
    ],
    callTool: async (name) => note(name, [{ type: "text", text: "ok" }]),
  };
  const status = "completed";
  const calls = [
    ...["git status", "touch a.txt"].map((line) => ({ type: "shell_call", action: { commands: [line] } })),
    { type: "apply_patch_call", operation: { type: "delete_file", path: "a.txt" } },
    ...["peek", "stamp"].map((name) => ({ type: "function_call", name, arguments: "{}" })),
  ].map((call, at) => ({ ...call, status, callId: `call_${at}` }));
  const done = { type: "message", role: "assistant", status, content: [{ type: "output_text", text: "Done." }] };

  async function sentUnder(options) {
    const inputs = [];
    const getResponse = async ({ input }) => ({ usage: new Usage(), output: inputs.push(input) > 1 ? [done] : calls });
    const agent = new Agent({ name: "Coder", model: { getResponse }, tools: [shell, editor], mcpServers: [server] });
    const { run, place } = setUp([]);
    await run(agent, "Go.", { ...place, files: "elsewhere", ...options });
    return JSON.stringify(inputs[1]);
  }
  expect((await sentUnder({ readOnly: true })).match(/read-only/gi).length).toBeGreaterThanOrEqual(3);
  expect(ran.sort()).toEqual(["git status", "peek"]);
  expect(await sentUnder({})).toMatch(/FAIL exit 1 · touch a\.txt/);
});
