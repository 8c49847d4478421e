import { createOpenAI } from "@ai-sdk/openai";
import { scriptedFetch, scriptedModel } from "@x/harness/testing";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { HANDOFF, LONG_LOG } from "../../test/scripts.ts";
import { bash, scratch } from "../../test/service.ts";
import { isRefusal, withWaymark } from "./index.ts";

function setUp(steps, executes, options) {
  const scripted = scriptedModel([...steps, "Done."]);
  const gpt = createOpenAI({ apiKey: "none", fetch: scriptedFetch(scripted) })("gpt-5.5");
  const own = Object.entries(executes).map(([name, execute]) => [
    name,
    tool({ inputSchema: z.looseObject({}), execute }),
  ]);
  const { model, tools, waymark } = withWaymark({
    ...scratch().place,
    ...options,
    model: gpt,
    tools: Object.fromEntries(own),
  });
  onTestFinished(waymark.close);
  return { requests: scripted.requests, settings: { model, tools, stopWhen: stepCountIs(9) } };
}

it("reports a refusal as an error that can be told from the tool's own", async () => {
  const write = { name: "write_file", args: { path: "a.txt" } };
  const { settings } = setUp([write], { write_file: () => ({ ok: true }) }, { readOnly: true });
  const { steps } = await generateText({ ...settings, prompt: "Go." });
  expect(steps[0].content.map(({ type }) => type)).toEqual(["tool-call", "tool-error"]);
  expect([steps[0].content[1].error, new Error("No.")].map(isRefusal)).toEqual([true, false]);
});

it("cuts nothing that the model has no tool to get back", async () => {
  const { settings, requests } = setUp([bash("npm test")], { bash: () => ({ stdout: LONG_LOG, exitCode: 1 }) });
  await generateText({ ...settings, prompt: "Go.", activeTools: ["bash"] });
  expect(JSON.parse(requests[1].messages.at(-1).text)).toEqual({ stdout: LONG_LOG, exitCode: 1 });
});

it("sends every system message after a handoff, in order", async () => {
  const { settings, requests } = setUp([HANDOFF], {});
  const messages = [
    { role: "system", content: "Answer in French." },
    { role: "user", content: "Hi" },
    { role: "system", content: "Be brief." },
  ];
  await generateText({ ...settings, messages, allowSystemInMessages: true });
  expect(requests[1].system).toMatch(/^Answer in French\.[\s\S]*Be brief\./);
  expect(requests[1].messages).toEqual([{ role: "user", text: expect.stringContaining("the locale") }]);
});

it("passes on each value of a tool that streams", async () => {
  async function* progress() {
    yield "half";
    yield "all";
  }
  const { settings } = setUp([{ name: "progress" }], { progress });
  const outputs = [];
  for await (const part of streamText({ ...settings, prompt: "Go." }).fullStream) {
    if (part.type === "tool-result") outputs.push(part.output);
  }
  expect(outputs).toEqual(["half", "all", "all"]);
});

it("goes on after a result that JSON cannot hold", async () => {
  const row = { id: 7n };
  row.parent = row;
  const { settings } = setUp([{ name: "lookup", args: {} }], { lookup: () => row });
  const { steps, text } = await generateText({ ...settings, prompt: "Go." });
  expect([steps[0].toolResults[0].output, text]).toEqual([row, "Done."]);
});
